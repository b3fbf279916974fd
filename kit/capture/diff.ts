import { setTimeout as sleep } from "node:timers/promises";
import { driftBetween } from "../../client/capture/drift.ts";
import type { RobotClient } from "../../client/robot/robot-client.ts";
import type { RobotRequests } from "../../client/robot/robot-requests.ts";
import { readScene } from "../../client/robot/ui-tree.ts";
import { type SceneWithUi, sceneOfRoot, shownScenes, ViewReader } from "../../client/robot/view.ts";
import { DiskAppFolder } from "../../engine/node/app-folder.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { createEngine } from "../library/create-engine.ts";

/** A fake may start with a loading screen that the game is already past, so it is also compared after these waits. */
const WAITS_MS = [0, 500, 1000, 1500, 2000, 5000];

/** How often a game that is still loading is read again. */
const REREAD_MS = 250;

interface Comparison {
  /** A line for each difference. */
  readonly drift: string[];
  /** The fake's windows that are not open in the game, so that nothing in them can be read. */
  readonly closedWindows: string[];
}

/** How a running game differs from a fake that has just been started. The game is only read. */
export async function diffApp(app: string, game: RobotClient, withGeometry: boolean): Promise<Comparison> {
  const problems: string[] = [];
  const fake = await createEngine({
    app,
    clock: "manual",
    dialect: "spec",
    onProblem: (message) => problems.push(message),
  });
  try {
    await game.ready();
    // No command lists the scenes of another window, so the game is asked for those that the fake has.
    const otherScenes: string[] = [];
    const closedWindows: string[] = [];
    for (const window of new DiskAppFolder(fake.app).readManifest().windows.slice(1)) {
      const names = window.scenes.map(({ name }) => name);
      if ((await scenesNamed(game, names)).length > 0) fake.engine.script.openWindow(window.name);
      else closedWindows.push(window.name);
      otherScenes.push(...names);
    }
    const [fakeViews, gameViews] = [new ViewReader(fake.client), new ViewReader(game)];
    const deadline = performance.now() + game.timeoutMs;
    const readGame = async () => [...(await gameViews.readSettled()).scenes, ...(await scenesNamed(game, otherScenes))];
    let gameScenes = await readGame();
    const nearestOf = (states: SceneWithUi[][]) =>
      states.map((scenes) => driftBetween(scenes, gameScenes, withGeometry)).sort((a, b) => a.length - b.length)[0];

    const fakeStates: SceneWithUi[][] = [];
    for (const waitMs of WAITS_MS) {
      fake.advance(waitMs);
      fake.step();
      if (fake.hasEnded) break;
      fakeStates.push([...(await fakeViews.read()).scenes, ...(await scenesNamed(fake.client, otherScenes))]);
      if (nearestOf(fakeStates.slice(-1))?.length === 0) break;
    }
    let drift = nearestOf(fakeStates);
    if (problems.length > 0 || !drift) throw new SetupError(`${app}: ${problems[0] ?? "it exits at once"}`);
    // A game that shows another screen than the one on which the fake comes to rest may still be loading.
    while (drift.length > 0 && screenOf(gameScenes) !== screenOf(fakeStates.at(-1)) && performance.now() < deadline) {
      await sleep(REREAD_MS);
      gameScenes = await readGame();
      drift = nearestOf(fakeStates) ?? drift;
    }
    return { drift, closedWindows };
  } finally {
    await fake.dispose();
  }
}

function screenOf(scenes: readonly SceneWithUi[] = []): string | undefined {
  return shownScenes(scenes)
    .find(({ fullscreen }) => fullscreen)
    ?.name.toLowerCase();
}

async function scenesNamed(robot: RobotRequests, names: readonly string[]): Promise<SceneWithUi[]> {
  const scenes: SceneWithUi[] = [];
  for (const name of names) {
    const root = await readScene(robot, name);
    if (root) scenes.push(sceneOfRoot(root));
  }
  return scenes;
}
