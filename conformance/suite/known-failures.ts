import { SetupError } from "../../platform/setup-error.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";
import { splitLines } from "../../protocol/text.ts";
import type { Case } from "./case.ts";
import { clip } from "./clip.ts";
import { nameMatcher } from "./select-cases.ts";

/** One line of a list of known failures: a case's name or a glob, `#`, and the reason. */
export interface KnownFailure {
  /** The line as written, without the white space around it. */
  readonly written: string;
  /** `file:line` of the entry. */
  readonly place: string;
  readonly pattern: string;
  readonly reason: string;
  /** Whether it matches no case of any dialect. */
  readonly matchesNothing: boolean;
  /** The names of its cases in the run's dialect, whether or not a filter or a shard leaves them out. */
  readonly names: readonly string[];
}

interface KnownCases {
  readonly dialect: DialectName;
  /** The cases that the command named, before any filter or shard. */
  readonly named: readonly Case[];
  readonly builtIn: readonly Case[];
}

/** A line that starts with `#` is a comment. */
export function readKnownFailures(text: string, file: string, cases: KnownCases): KnownFailure[] {
  return splitLines(text).flatMap((line, index) => {
    const entry = line.trim();
    if (entry === "" || entry.startsWith("#")) return [];
    const place = `${file}:${index + 1}`;
    const at = entry.search(/\s#/);
    const reason = at < 0 ? "" : entry.slice(at + 2).trim();
    if (reason === "") throw new SetupError(`${place}: no reason is given; write "NAME # why it fails"`);
    const pattern = entry.slice(0, at).trim();
    const matched = casesMatching(pattern, cases);
    const names = matched.filter(({ header }) => header.dialects.includes(cases.dialect)).map(({ name }) => name);
    const matchesNothing = matched.length === 0;
    return [{ written: entry, place, pattern, reason, matchesNothing, names: [...new Set(names)] }];
  });
}

/** Naming a few built-in cases does not narrow what a line is about. A line about the user's own cases is about those alone. */
function casesMatching(pattern: string, { named, builtIn }: KnownCases): Case[] {
  const matches = nameMatcher(pattern.replace(/\.txt$/i, ""));
  const own = named.filter(({ name }) => matches(name));
  const ours = builtIn.filter(({ name }) => matches(name));
  const isAboutOurs = own.length === 0 || ours.some(({ file }) => own.some((testCase) => testCase.file === file));
  return isAboutOurs ? [...own, ...ours] : own;
}

/** The line that covers a case. A line that is about this case alone comes before a glob. */
export function entryFor(entries: readonly KnownFailure[], name: string): KnownFailure | undefined {
  const covering = entries.filter(({ names }) => names.includes(name));
  return covering.find(({ names }) => names.length === 1) ?? covering[0];
}

/** The list without the lines in `outdated`, and with a line for each new failure. Its comments and line ends are kept. */
export function updatedList(
  text: string,
  outdated: readonly KnownFailure[],
  failures: readonly { name: string; summary: string }[],
): string {
  const lines = splitLines(text);
  if (lines.at(-1) === "") lines.pop();
  const kept = lines.filter((line) => !outdated.some(({ written }) => written === line.trim()));
  const added = failures.map(({ name, summary }) => `${escapeGlob(name)} # ${clip(summary, 100)}`);
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  return [...kept, ...added].map((line) => line + lineEnd).join("");
}

const escapeGlob = (name: string): string => name.replace(/[\\*?[\]{}()|+"#]/g, "\\$&");
