import { ClientError } from "../errors.ts";
import type { SceneInfo, WindowInfo } from "../robot/read-state.ts";
import type { RobotRequests } from "../robot/robot-requests.ts";
import { addDetails, readScene, subtreeOf, TreeReader, type UiNode } from "../robot/ui-tree.ts";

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
  const reader = new TreeReader();
  const scenes: CapturedScene[] = [];
  for (const info of infos) {
    const root = await readScene(robot, info.name, reader);
    const nodes = root ? subtreeOf(root) : [];
    let done = 0;
    do {
      await addDetails(robot, nodes.slice(done, done + ELEMENTS_A_BATCH));
      done = Math.min(done + ELEMENTS_A_BATCH, nodes.length);
      report({ scene: info.name, done, total: nodes.length });
    } while (done < nodes.length);
    scenes.push({ ...info, root });
  }
  return { window, scenes, modal };
}
