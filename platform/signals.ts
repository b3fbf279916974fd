import { constants } from "node:os";

const STOP_SIGNALS: readonly NodeJS.Signals[] = [
  "SIGINT",
  "SIGTERM",
  "SIGHUP",
  process.platform === "win32" ? "SIGBREAK" : "SIGQUIT",
];

/** The exit status that a shell reports for a process which this signal has ended. */
export function statusOfSignal(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

/** While `work` runs, being told to stop does not end the process: it resolves `stopped`, so that there is time to tidy. */
export async function withStopSignals<Result>(
  work: (stopped: Promise<NodeJS.Signals>) => Promise<Result>,
): Promise<Result> {
  let stop: (signal: NodeJS.Signals) => void = () => {};
  const stopped = new Promise<NodeJS.Signals>((resolve) => {
    stop = resolve;
  });
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    return await work(stopped);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}

/**
 * While `work` runs, being told to stop exits the process. Unlike Node's default, that runs the `atExit` clean-ups, which
 * end child processes that a Ctrl+C does not reach.
 */
export function exitingOnSignals<Result>(work: () => Promise<Result>): Promise<Result> {
  return withStopSignals((stopped) => {
    void stopped.then((signal) => process.exit(statusOfSignal(signal)));
    return work();
  });
}
