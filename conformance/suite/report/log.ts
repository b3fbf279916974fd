import { tally, type Verdict } from "./verdict.ts";

const MARKS = { passed: "ok  ", failed: "FAIL", skipped: "skip" };

/** What the log says when a case ends. `progress` is how far the run has come. */
export function logEntry({ name, counts, summary, details }: Verdict, progress: string): string {
  const why = summary && details.length === 0 ? `: ${summary}` : "";
  return [`${progress} ${MARKS[counts]} ${name}${why}`, ...details.map((line) => `    ${line}`), ""].join("\n");
}

export function closingLine(verdicts: readonly Verdict[]): string {
  const { passed, failed, skipped } = tally(verdicts);
  return `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}\n`;
}
