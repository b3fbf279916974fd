import { stripVTControlCharacters } from "node:util";
import type { RunResult } from "./matrix.ts";
import type { MatrixRun } from "./matrix-runs.ts";

const MAX_OUTPUT_LINES = 20;
const MAX_FINDINGS_SHOWN = 10;

/** Writes the table a row at a time, as the runs end, and then what each failure needs to be understood and repeated. */
export class MatrixReport {
  readonly failed: RunResult[] = [];
  readonly #runs: readonly MatrixRun[];
  #count = 0;

  constructor(runs: readonly MatrixRun[]) {
    this.#runs = runs;
  }

  /** The first row comes with the heading. */
  row(result: RunResult): string {
    const { run, reasons, hasFired, durationMs } = result;
    if (reasons.length > 0) this.failed.push(result);
    const note = reasons.join(", ") || (hasFired ? "" : "the fault had no occasion to fire");
    const seconds = `${(durationMs / 1000).toFixed(1)} s`;
    const heading = this.#count++ === 0 ? this.#line("run", "result", "time", "") : "";
    return heading + this.#line(run.name, reasons.length > 0 ? "FAIL" : "pass", seconds, note);
  }

  /** `repeatLine` gives the command line that makes one run by itself. */
  ending(repeatLine: (result: RunResult) => string): string {
    const firstWith = new Map<string, string>();
    const failures = this.failed.map((result) => {
      const details = detailsOf(result).join("\n");
      const earlier = firstWith.get(details);
      if (details && !earlier) firstWith.set(details, result.run.name);
      const fault = result.faultDoes ? ` ${result.faultDoes}.` : "";
      const lines = [`${result.run.name} failed.${fault} To repeat it:`, `  ${repeatLine(result)}`];
      return [...lines, ...(details ? [earlier ? `  It said the same as ${earlier}.` : details] : [])].join("\n");
    });
    const unmade = this.#runs.length - this.#count;
    const tally =
      this.failed.length > 0 ? `${this.failed.length} of ${this.#count} runs failed` : `All ${this.#count} runs passed`;
    return `\n${[...failures, `${tally}${unmade > 0 ? `, and ${unmade} were not made` : ""}.`].join("\n\n")}\n`;
  }

  #line(name: string, result: string, time: string, note: string): string {
    const width = Math.max(...this.#runs.map((run) => run.name.length));
    return `${`${name.padEnd(width)}  ${result.padEnd(6)}  ${time.padStart(7)}  ${note}`.trimEnd()}\n`;
  }
}

function detailsOf({ findings, output }: RunResult): string[] {
  const more = findings.length - MAX_FINDINGS_SHOWN;
  return [
    ...findings.slice(0, MAX_FINDINGS_SHOWN).map(({ rule, message }) => `  lint ${rule}: ${message}`),
    ...(more > 0 ? [`  and ${more} more findings`] : []),
    ...(output.trim() ? stripVTControlCharacters(output).trimEnd().split(/\r?\n/).slice(-MAX_OUTPUT_LINES) : []).map(
      (line) => `  | ${line}`.trimEnd(),
    ),
  ];
}
