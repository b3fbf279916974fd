import { type Case, type Mismatch, ORIGINS } from "../case.ts";
import { clip } from "../clip.ts";
import { GAVE_UP } from "../give-up.ts";
import type { KnownFailure } from "../known-failures.ts";
import type { CaseResult } from "../run-suite.ts";

/** A result in the words that the log and the reports share. */
export interface Verdict {
  readonly name: string;
  readonly counts: "passed" | "failed" | "skipped";
  /** Why it did not pass, in one line. */
  readonly summary: string;
  readonly details: readonly string[];
  /** A stale line of the known failures gets a verdict too, but has no result. */
  readonly result?: CaseResult;
}

/** A frame can be thousands of lines long; a log shows its start, and its end, where the events are. */
const SHOWN_LINES = { first: 30, last: 10 };

export function verdictOn(result: CaseResult, rerunCommand: string): Verdict {
  const { testCase } = result;
  const verdict = (counts: Verdict["counts"], summary = "", details: string[] = []): Verdict => {
    return { name: testCase.name, counts, summary, details, result };
  };
  switch (result.status) {
    case "passed":
      return verdict("passed");
    case "skipped":
      return verdict("skipped", result.reason);
    case "known-failure":
      return verdict("skipped", `known failure: ${result.known.reason}`);
    case "unexpected-pass":
      return verdict("failed", `unexpected pass: take it out of the known failures (${result.known.place})`);
    case "abandoned":
      return verdict("failed", GAVE_UP);
    case "failed":
      return verdict("failed", `expected ${clip(result.mismatch.expected)}`, [
        ...describeMismatch(testCase, result.mismatch),
        ...labelled("again", [rerunCommand]),
      ]);
  }
}

export function verdictOnStale({ place, pattern, matchesNothing, names }: KnownFailure): Verdict {
  const why = matchesNothing ? "matches no case" : `is stale: all ${names.length} of its cases pass`;
  return { name: place, counts: "failed", summary: `the known failure "${pattern}" ${why}`, details: [] };
}

function describeMismatch({ file, header }: Case, mismatch: Mismatch): string[] {
  return [
    ...labelled("shows", header.title ? [clip(header.title)] : []),
    ...labelled("at", [`${file}:${mismatch.line}`]),
    ...labelled("section", header.sections.length > 0 ? [header.sections.join(", ")] : []),
    ...labelled("origin", header.origin ? [ORIGINS[header.origin]] : []),
    ...labelled("request", abridge(mismatch.request.split("\n"))),
    ...labelled("expected", [clip(mismatch.expected)]),
    ...labelled("got", abridge(mismatch.got)),
    ...labelled("hint", mismatch.hint ? [clip(mismatch.hint)] : []),
  ];
}

export function abridge(lines: readonly string[]): string[] {
  const { first, last } = SHOWN_LINES;
  const leftOut = lines.length - first - last;
  const shown = leftOut > 1 ? [...lines.slice(0, first), `… ${leftOut} more lines …`, ...lines.slice(-last)] : lines;
  return shown.map((line) => clip(line));
}

function labelled(label: string, lines: readonly string[]): string[] {
  return lines.map((line, index) => (index === 0 ? `${label}:` : "").padEnd(10) + line);
}

export function tally(verdicts: readonly Verdict[]): Record<Verdict["counts"], number> {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const verdict of verdicts) counts[verdict.counts]++;
  return counts;
}
