import { ClientError } from "../errors.ts";
import { readResult } from "../robot/commands.ts";
import type { SceneInfo, WindowInfo } from "../robot/read-state.ts";
import { type RobotRequests, unlessRefused } from "../robot/robot-requests.ts";
import { readUiTree, type UiNode } from "../robot/ui-tree.ts";

export interface CapturedScene extends SceneInfo {
  /** Undefined for a scene that has no UI. */
  readonly root: UiNode | undefined;
}

/** What the Robot API tells of a game's main window. */
export interface Snapshot {
  readonly window: WindowInfo;
  readonly scenes: readonly CapturedScene[];
  /** The scene that is modal now. */
  readonly modal: string | undefined;
}

export interface Progress {
  readonly scene: string;
  /** How many of that scene's elements have been read. */
  readonly done: number;
  readonly total: number;
}

/** A batch is answered within one frame of the game, so a larger one would make it stutter. */
const ELEMENTS_A_BATCH = 2000;

/** Reads a running game, with requests that change nothing in it. */
export async function takeSnapshot(robot: RobotRequests, report: (progress: Progress) => void): Promise<Snapshot> {
  const [[window], infos, { modal }] = await robot.batch([["windows"], ["scenes"], ["ui.hittest", { x: 0, y: 0 }]]);
  if (!window) throw new ClientError("windows: the game lists no window");
  const scenes: CapturedScene[] = [];
  for (const info of infos) {
    const nodes = (await unlessRefused(readUiTree(robot, info.name), "scene not found")) ?? [];
    let done = 0;
    do {
      await addDetails(robot, nodes.slice(done, done + ELEMENTS_A_BATCH));
      done = Math.min(done + ELEMENTS_A_BATCH, nodes.length);
      report({ scene: info.name, done, total: nodes.length });
    } while (done < nodes.length);
    scenes.push({ ...info, root: nodes[0] });
  }
  return { window, scenes, modal };
}

/** An element that has gone since its scene was listed is kept, without its details. */
async function addDetails(robot: RobotRequests, nodes: readonly UiNode[]): Promise<void> {
  const named = nodes.filter(({ name }) => !name.startsWith("_"));
  const answers = await robot.sendBatch(named.map(({ name }) => ["ui.element", { NAME: name }]));
  named.forEach((node, index) => {
    if (answers[index]?.ok) node.details = readResult(["ui.element"], answers[index]);
  });
}
