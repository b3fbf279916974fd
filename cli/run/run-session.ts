import type { Inspector } from "../../inspector/index.ts";
import type { InstrumentOptions } from "../../kit/session/instruments.ts";
import type { AnySession } from "../../kit/session/session.ts";
import { statusOfSignal, withStopSignals } from "../../platform/signals.ts";
import { counted } from "../../protocol/text.ts";
import { ExitStatus } from "../exit-status.ts";
import type { SharedFlags } from "../options.ts";
import { say } from "./say.ts";

/** A timer that the app's script has left running, or a read of stdin, must not keep the process alive. */
const EXIT_GRACE_MS = 100;

export function exitSoon(): void {
  setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
}

export function instrumentOptions({ journal, trace, inspect, lint, allow, fault, plugins }: SharedFlags) {
  return {
    journal: journal ?? typeof inspect === "number",
    trace,
    lint: lint !== "off",
    allow,
    faults: fault,
    plugins,
    onFinding: ({ rule, message }) => say(`lint ${rule}: ${message}`),
    onProblem: say,
  } satisfies InstrumentOptions;
}

export function targetTimeoutMs({ targetTimeout }: SharedFlags): number | undefined {
  return targetTimeout && targetTimeout * 1000;
}

interface Running {
  readonly stopped: Promise<NodeJS.Signals>;
  /** Resolves once any fault that slows the start is over. */
  readonly loaded: Promise<void>;
  readonly inspector: Inspector | undefined;
}

/** Runs a session, and its inspector, for as long as `work` takes. The exit status is `work`'s, or if that is 0, the verdict's. */
export function runSession(
  session: AnySession,
  flags: SharedFlags,
  work: (running: Running) => Promise<number>,
): Promise<number> {
  return withStopSignals(async (stopped) => {
    // An app's script may never finish loading.
    const early = await Promise.race([stopped, session.open()]);
    let inspector: Inspector | undefined;
    let status: number;
    try {
      if (early) return statusOfSignal(early);
      if (typeof flags.inspect === "number")
        inspector = await (await import("./inspect.ts")).inspect(session, flags.inspect);
      status = await work({ stopped, inspector, ...(await session.begin()) });
    } finally {
      await session.close();
      await inspector?.close();
      exitSoon();
    }
    const verdict = conclude(session, flags);
    return status || verdict;
  });
}

/** Says what is known only at the end. A broken fake or target always fails the run, and findings do if lint says so. */
function conclude(session: AnySession, { lint }: SharedFlags): number {
  if (lint === "off") for (const name of session.unfiredFaults) say(`the fault ${name} never fired`);
  const count = lint === "off" ? 0 : session.findings.length;
  if (count > 0) say(`lint found ${counted(count, "mistake")}`);
  const [failure] = session.failures;
  if (failure && !session.target) say(`the fake is broken, so this run proves nothing: ${failure.split("\n")[0]}`);
  return failure || (count > 0 && lint === "fail") ? ExitStatus.failed : ExitStatus.success;
}
