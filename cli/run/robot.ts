import type { EngineFlags } from "../engine-options.ts";
import { ExitStatus } from "../exit-status.ts";
import { gameSession } from "./game-session.ts";
import { runSession } from "./run-session.ts";
import { say } from "./say.ts";

const TIP = "understudy ask ui.tree DEPTH=1";

export async function runRobot(flags: EngineFlags & { app: string | undefined; dir: string }): Promise<void> {
  const game = await gameSession(flags, flags.dir);
  process.exitCode = await runSession(game, flags, async ({ stopped, loaded }) => {
    if (await Promise.race([stopped, loaded])) return ExitStatus.success;
    say(`All scenes loaded! robot_in.txt and robot_out.txt are in ${game.dir}. From there, try: ${TIP}`);
    await Promise.race([stopped, game.finished]);
    return ExitStatus.success;
  });
}
