import { type RunResult, runMatrix } from "../../kit/exec/matrix.ts";
import { MatrixReport } from "../../kit/exec/matrix-report.ts";
import { type MatrixRun, matrixRuns } from "../../kit/exec/matrix-runs.ts";
import { withSuffix } from "../../platform/outputs.ts";
import { shellLine } from "../../platform/shell-words.ts";
import { statusOfSignal, withStopSignals } from "../../platform/signals.ts";
import { ExitStatus } from "../exit-status.ts";
import { type ExecFlags, execSession, keptFolder } from "./exec.ts";
import { exitSoon } from "./run-session.ts";
import { printable } from "./say.ts";

/** `sharedWords` are the user's other flags, for the line that repeats a run. */
export async function runExecMatrix(commandLine: readonly string[], flags: ExecFlags, sharedWords: readonly string[]) {
  const { protocol, dialect, skip = [], timeout } = flags;
  const hasTarget = Boolean(flags.target || (protocol === "robot" && flags.targetDir));
  const runs = matrixRuns({ protocol, dialect, skip, hasTarget });
  const report = new MatrixReport(runs);
  const repeatLine = ({ run }: RunResult): string => {
    const faults = (flagsOf(run, flags).fault ?? []).flatMap((fault) => ["--fault", fault]);
    const own = [...(hasTarget ? [] : ["--dialect", run.dialect]), ...faults, "--lint", "fail"];
    return shellLine(["understudy", "exec", ...sharedWords, ...own, "--", ...commandLine]);
  };

  process.exitCode = await withStopSignals(async (stopped) => {
    let signal: NodeJS.Signals | undefined;
    void stopped.then((received) => (signal = received));
    const results = runMatrix(runs, {
      commandLine,
      stopped,
      keep: keptFolder(flags),
      timeoutMs: timeout && timeout * 1000,
      createSession: (run, dir, overrides) => execSession(flagsOf(run, flags), dir, overrides),
    });
    for await (const result of results) process.stdout.write(report.row(result));
    if (signal) return statusOfSignal(signal);
    process.stdout.write(printable(report.ending(repeatLine)));
    return report.failed.length > 0 ? ExitStatus.failed : ExitStatus.success;
  }).finally(exitSoon);
}

function flagsOf({ name, dialect, fault }: MatrixRun, flags: ExecFlags): ExecFlags {
  return {
    ...flags,
    dialect,
    inspect: false,
    fault: [...(flags.fault ?? []), ...(fault ? [fault] : [])],
    ...(flags.journal && { journal: withSuffix(flags.journal, `.${name}`) }),
    ...(flags.trace && { trace: withSuffix(flags.trace, `.${name}`) }),
  };
}
