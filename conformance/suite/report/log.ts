import { posix } from "node:path";
import { shellLine } from "../../../platform/shell-words.ts";
import { groupBy } from "../../../protocol/maps.ts";
import type { Case, TargetFlags } from "../case.ts";
import { pluginFlags } from "../plugins.ts";
import { tally, type Verdict } from "./verdict.ts";

export type Print = (text: string) => void;

const MARKS = { passed: "ok  ", failed: "FAIL", skipped: "skip" };

/** What the log says when a case ends. `progress` is how far the run has come. */
export function logEntry({ name, counts, summary, details }: Verdict, progress = ""): string {
  const why = summary && details.length === 0 ? `: ${summary}` : "";
  return [`${progress}${MARKS[counts]} ${name}${why}`, ...details.map((line) => `    ${line}`), ""].join("\n");
}

export function closingLine(verdicts: readonly Verdict[]): string {
  const { passed, failed, skipped } = tally(verdicts);
  return `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}\n`;
}

/** The totals of each folder of cases, or nothing if there is only one. */
export function groupSummary(verdicts: readonly Verdict[]): string {
  const played = verdicts.filter(({ result }) => result);
  const groups = [...groupBy(played, ({ name }) => posix.dirname(name))];
  if (groups.length < 2) return "";
  const width = Math.max(...groups.map(([group]) => group.length));
  const rows = groups.map(([group, own]) => `${group.padEnd(width)}  ${closingLine(own)}`);
  return `\n${rows.join("")}\n`;
}

export function caseList(cases: readonly Case[]): string {
  const width = cases.reduce((widest, { name }) => Math.max(widest, name.length), 0);
  return cases.map(({ name, header }) => `${`${name.padEnd(width)}  ${header.title}`.trimEnd()}\n`).join("");
}

/** The command line that plays one case again on the same target. */
export function rerunCommand(protocol: string, { name }: Case, options: TargetFlags): string {
  const flags = (["dialect", "target", "dir", "app", "timeout"] as const).flatMap((flag) =>
    options[flag] === undefined ? [] : [`--${flag}`, String(options[flag])],
  );
  flags.push(...pluginFlags(options.plugins));
  if (options.disturb) flags.push("--disturb");
  return shellLine(["understudy", "conformance", protocol, ...flags, name.replace(/^-/, "./-")]);
}
