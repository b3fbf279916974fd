import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { RobotClient } from "../../client/index.ts";
import { launchEngine } from "../../engine/node/launch.ts";
import { scratchFolder } from "../support/bins.ts";

export const DIALECTS = ["spec", "engine"];

/** An app folder of these files, with `scenes` in one window. */
export function appFolder(scenes, files, window = {}) {
  const folder = scratchFolder();
  const all = { "app.json": JSON.stringify({ windows: [{ ...window, scenes }] }), ...files };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
  return folder;
}

/** A game on the fast clock (the demo, unless `app` is given), with a client on its two files. */
export async function startGame(options = {}) {
  const dir = scratchFolder();
  const problems = [];
  const game = await launchEngine({
    dir,
    clock: "fast",
    onProblem: ({ message }) => problems.push(message),
    ...options,
  });
  const robot = new RobotClient({ dir });
  onTestFinished(async () => {
    game.stop();
    await robot.connection.close();
  });
  return { dir, robot, problems, engine: game.engine };
}
