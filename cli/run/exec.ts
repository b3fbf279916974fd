import { withGameFolder } from "../../kit/exec/game-folder.ts";
import { runCommand } from "../../kit/exec/run-command.ts";
import type { ExecFlags } from "../commands/exec.ts";
import { gameSession } from "./game-session.ts";
import { runSession } from "./run-session.ts";
import { say } from "./say.ts";

/** Each is for one process: an Understudy that the command starts would take our file, port or folder, or refuse our faults. */
const NOT_INHERITED = /^UNDERSTUDY_(JOURNAL|INSPECT|KEEP|FAULT)$/;

export async function runExec(commandLine: readonly string[], flags: ExecFlags): Promise<void> {
  if (flags.clock === "manual" && typeof flags.inspect !== "number") {
    say("only the inspector moves the manual clock, so nothing will be answered; add --inspect, or use --clock fast");
  }
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name)));
  // `--keep "$UNSET"` must not turn the working directory into the game's.
  process.exitCode = await withGameFolder(flags.keep || undefined, say, (dir) =>
    runSession(gameSession(flags, dir), flags, ({ stopped }) =>
      runCommand(commandLine, { env: { ...inherited, ROBOT_DIR: dir }, stopped, onProblem: say }),
    ),
  );
}
