import { withGameFolder } from "../../kit/exec/game-folder.ts";
import { runCommand } from "../../kit/exec/run-command.ts";
import { statusOfSignal, withStopSignals } from "../../kit/exec/signals.ts";
import type { ExecFlags } from "../commands/exec.ts";
import { say } from "./instruments.ts";
import { withEngine } from "./with-engine.ts";

/** Each is for one process: an Understudy that the command starts would take our file, port or folder, or refuse our faults. */
const NOT_INHERITED = /^UNDERSTUDY_(JOURNAL|INSPECT|KEEP|FAULT)$/;

export async function runExec(commandLine: readonly string[], flags: ExecFlags): Promise<void> {
  if (flags.clock === "manual" && typeof flags.inspect !== "number") {
    say("only the inspector moves the manual clock, so nothing will be answered; add --inspect, or use --clock fast");
  }
  // `--keep "$UNSET"` must not turn the working directory into the game's.
  process.exitCode = await withStopSignals((stopped) =>
    withGameFolder(flags.keep || undefined, say, (dir) => runBesideEngine(commandLine, flags, dir, stopped)),
  );
}

function runBesideEngine(
  commandLine: readonly string[],
  flags: ExecFlags,
  dir: string,
  stopped: Promise<NodeJS.Signals>,
): Promise<number> {
  const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name));
  const env = { ...Object.fromEntries(inherited), ROBOT_DIR: dir };
  return withEngine({ ...flags, app: flags.app || undefined, dir }, async ({ ready, open }) => {
    const early = await Promise.race([stopped, open.then(() => undefined)]);
    if (early) return statusOfSignal(early);

    // After a slow start, the set-up can still fail while the command runs.
    let failure: unknown;
    const failed = ready.then(
      () => stopped,
      (error): NodeJS.Signals => {
        failure = error;
        return "SIGTERM";
      },
    );
    const status = await runCommand(commandLine, { env, stopped: Promise.race([stopped, failed]), onProblem: say });
    if (failure) throw failure;
    return status;
  });
}
