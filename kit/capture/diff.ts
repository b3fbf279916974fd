import { driftBetween } from "../../client/capture/drift.ts";
import type { RobotClient } from "../../client/robot/robot-client.ts";
import type { RobotRequests } from "../../client/robot/robot-requests.ts";
import { readScene } from "../../client/robot/ui-tree.ts";
import { type SceneWithUi, sceneOfRoot, ViewReader } from "../../client/robot/view.ts";
import { DiskAppFolder } from "../../engine/node/app-folder.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { createEngine } from "../library/create-engine.ts";

/** A fake may start with a loading screen that the game is already past, so it is also compared after these waits. */
const WAITS_MS = [0, 500, 1000, 1500, 2000, 5000];

/** How a running game differs from a fake that has just been started, a line each. The game is only read. */
export async function diffApp(app: string, game: RobotClient, withGeometry: boolean): Promise<string[]> {
  const problems: string[] = [];
  const fake = await createEngine({
    app,
    clock: "manual",
    dialect: "spec",
    onProblem: (message) => problems.push(message),
  });
  try {
    await game.ready();
    const gameScenes = [...(await new ViewReader(game).readSettled()).scenes];
    // No command lists the scenes of another window, so the game is asked for those that the fake has.
    const otherScenes: string[] = [];
    for (const window of new DiskAppFolder(fake.app).readManifest().windows.slice(1)) {
      const names = window.scenes.map(({ name }) => name);
      const found = await scenesNamed(game, names);
      if (found.length > 0) fake.engine.script.openWindow(window.name);
      gameScenes.push(...found);
      otherScenes.push(...names);
    }
    const views = new ViewReader(fake.client);
    let nearest: string[] | undefined;
    for (const waitMs of WAITS_MS) {
      fake.advance(waitMs);
      fake.step();
      if (fake.hasEnded) break;
      const fakeScenes = [...(await views.read()).scenes, ...(await scenesNamed(fake.client, otherScenes))];
      const drift = driftBetween(fakeScenes, gameScenes, withGeometry);
      if (drift.length < (nearest?.length ?? Infinity)) nearest = drift;
      if (drift.length === 0) break;
    }
    if (problems.length > 0 || !nearest) throw new SetupError(`${app}: ${problems[0] ?? "it exits at once"}`);
    return nearest;
  } finally {
    await fake.dispose();
  }
}

async function scenesNamed(robot: RobotRequests, names: readonly string[]): Promise<SceneWithUi[]> {
  const scenes: SceneWithUi[] = [];
  for (const name of names) {
    const root = await readScene(robot, name);
    if (root) scenes.push(sceneOfRoot(root));
  }
  return scenes;
}
