import { inheritedEnvironment } from "../../kit/endpoints/target.ts";
import { withGameFolder } from "../../kit/exec/game-folder.ts";
import { runCommand } from "../../kit/exec/run-command.ts";
import type { GameSession } from "../../kit/session/game-session.ts";
import type { ExecFlags } from "../commands/exec.ts";
import { ExitStatus } from "../exit-status.ts";
import { gameSession } from "./game-session.ts";
import { runSession } from "./run-session.ts";
import { say } from "./say.ts";

export async function runExec(commandLine: readonly string[], flags: ExecFlags): Promise<void> {
  if (flags.clock === "manual" && typeof flags.inspect !== "number") {
    say("only the inspector moves the manual clock, so nothing will be answered; add --inspect, or use --clock fast");
  }
  // `--keep "$UNSET"` must not turn the working directory into the game's.
  process.exitCode = await withGameFolder(flags.keep || undefined, say, async (dir) =>
    runBeside(await gameSession(flags, dir), commandLine, flags),
  );
}

function runBeside(game: GameSession, commandLine: readonly string[], flags: ExecFlags): Promise<number> {
  return runSession(game, flags, async ({ stopped, inspector }) => {
    const env = { ...inheritedEnvironment(), ROBOT_DIR: game.dir, UNDERSTUDY_INSPECTOR: inspector?.address };
    // A client with no timeout of its own would wait for a dead target for ever.
    const hasLostTarget = () => game.target !== undefined && game.failures.length > 0;
    const lost = game.finished.then(() => (hasLostTarget() ? "SIGTERM" : stopped));
    const status = await runCommand(commandLine, { env, stopped: Promise.race([stopped, lost]), onProblem: say });
    return hasLostTarget() ? ExitStatus.failed : status;
  });
}
