import { onTestFinished } from "vitest";
import { createEngine, RobotClient } from "../../index.ts";
import { scratchFolder } from "../support/bins.ts";
import { folderWith } from "../support/command.ts";

export const DIALECTS = ["spec", "engine", "latest"];

/** An app folder of these files, with `scenes` in one window. */
export function appFolder(scenes, files, window = {}) {
  return folderWith({ "app.json": JSON.stringify({ windows: [{ ...window, scenes }] }), ...files });
}

/** A game on the fast clock (the demo, unless `app` is given), with a client on its two files. */
export async function startGame(options = {}) {
  const dir = scratchFolder();
  const problems = [];
  const game = await createEngine({
    dir,
    clock: "fast",
    onProblem: (message) => problems.push(message),
    ...options,
  });
  const robot = new RobotClient({ dir });
  onTestFinished(async () => {
    await game.dispose();
    await robot.connection.close();
  });
  return { dir, robot, problems, engine: game.engine };
}
