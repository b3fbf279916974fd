import { diffApp } from "../../kit/capture/diff.ts";
import { ExitStatus } from "../exit-status.ts";
import type { GameOptions } from "../game-options.ts";
import { withGame } from "./with-game.ts";

export async function runDiff(app: string, options: GameOptions & { geometry?: boolean }): Promise<void> {
  const { drift, closedWindows } = await withGame(options, (robot) => diffApp(app, robot, options.geometry === true));
  for (const name of closedWindows)
    process.stderr.write(`understudy: the window ${name} is not open in the game, so it was not compared\n`);
  process.stdout.write(`${drift.join("\n") || `${app} matches the game`}\n`);
  process.exitCode = drift.length > 0 ? ExitStatus.failed : ExitStatus.success;
}
