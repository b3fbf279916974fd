import { SetupError } from "../../platform/setup-error.ts";
import type { Case } from "./case.ts";
import { splitLines } from "./case-file.ts";
import { nameMatcher } from "./select-cases.ts";

export interface KnownFailure {
  /** `file:line` of the entry. */
  readonly place: string;
  readonly pattern: string;
  readonly reason: string;
  matches(name: string): boolean;
}

/** One entry a line: a case's name or a glob, `#`, and the reason. A line that starts with `#` is a comment. */
export function readKnownFailures(text: string, file: string): KnownFailure[] {
  return splitLines(text).flatMap((written, index) => {
    const line = written.trim();
    if (line === "" || line.startsWith("#")) return [];
    const place = `${file}:${index + 1}`;
    const at = line.search(/\s#/);
    const reason = at < 0 ? "" : line.slice(at + 2).trim();
    if (reason === "") throw new SetupError(`${place}: no reason is given; write "NAME # why it fails"`);
    const pattern = line.slice(0, at).trim();
    return [{ place, pattern, reason, matches: nameMatcher(pattern.replace(/\.txt$/i, "")) }];
  });
}

/** The entries that name none of `cases`. Pass the cases before any filter or shard, which must not make one stale. */
export function staleEntries(entries: readonly KnownFailure[], cases: readonly Case[]): KnownFailure[] {
  return entries.filter((entry) => !cases.some(({ name }) => entry.matches(name)));
}
