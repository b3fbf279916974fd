import type { InstrumentOptions } from "../../kit/harness/instruments.ts";
import type { Finding } from "../../kit/lint/rule.ts";
import { ExitStatus } from "../exit-status.ts";
import type { SharedFlags } from "../options.ts";

/** What a client wrote may be in it, and must not steer the terminal. */
export function say(message: string): void {
  process.stderr.write(`understudy: ${message.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD")}\n`);
}

const ignore = (): void => {};

export function instrumentOptions({ journal, inspect, lint, fault }: SharedFlags) {
  // Whoever started us may have stopped reading our messages, which is no reason to stop answering.
  process.stderr.off("error", ignore).on("error", ignore);
  return {
    journal: journal ?? typeof inspect === "number",
    lint: lint !== "off",
    faults: fault,
    onFinding: ({ rule, message }) => say(`lint ${rule}: ${message}`),
    onProblem: say,
  } satisfies InstrumentOptions;
}

interface Judged {
  readonly findings: readonly Finding[];
  readonly unfiredFaults: readonly string[];
}

/** Says what is known only at the end, and gives the exit status that lint asks for. */
export function conclude(judged: Judged, { lint }: SharedFlags): number {
  for (const name of judged.unfiredFaults) say(`the fault ${name} never fired`);
  const count = lint === "off" ? 0 : judged.findings.length;
  if (count > 0) say(`lint found ${count} ${count === 1 ? "mistake" : "mistakes"}`);
  return count > 0 && lint === "fail" ? ExitStatus.failed : ExitStatus.success;
}
