import { diffApp } from "../../kit/capture/diff.ts";
import { ExitStatus } from "../exit-status.ts";
import type { GameOptions } from "../game-options.ts";
import { withGame } from "./with-game.ts";

export async function runDiff(app: string, options: GameOptions & { geometry?: boolean }): Promise<void> {
  const drift = await withGame(options, (robot) => diffApp(app, robot, options.geometry === true));
  process.stdout.write(`${drift.join("\n") || `${app} matches the game`}\n`);
  process.exitCode = drift.length > 0 ? ExitStatus.failed : ExitStatus.success;
}
