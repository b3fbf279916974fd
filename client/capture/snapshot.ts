import { ClientError } from "../errors.ts";
import type { SceneInfo, WindowInfo } from "../robot/read-state.ts";
import type { RobotRequests } from "../robot/robot-requests.ts";
import { addDetails, readScene, subtreeOf, TreeReader, type UiNode } from "../robot/ui-tree.ts";
import { MAX_SETTLING_READS, readRoots } from "../robot/view.ts";

/** An element, with what watching the game has added to its listing. */
export interface CapturedNode extends UiNode {
  readonly parent: CapturedNode | undefined;
  readonly children: CapturedNode[];
  /** For an element that comes and goes: the name in the scene's model that says whether it is there. */
  presence?: { readonly variable: string; readonly atFirst: boolean };
  /** An edit box's text. */
  text?: string;
  /** A combo box's items. */
  items?: readonly string[];
  /** Whether the pointer was seen to stop at the element, or to pass through it. */
  takesPointer?: boolean;
}

export interface CapturedScene extends SceneInfo {
  /** Undefined for a scene that has no UI. */
  readonly root: CapturedNode | undefined;
  /** This shows only while the scene is active. */
  isModal?: boolean | undefined;
  /** Set for a scene of another window than the main one. */
  window?: { name: string; isOpenAtFirst: boolean };
  /** The scene was seen in use, so it is written out even if it is one that every game has. */
  wasUsed?: boolean;
}

/** What the Robot API tells of a game. */
export interface GameSnapshot {
  readonly window: WindowInfo;
  readonly scenes: CapturedScene[];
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
export async function takeSnapshot(robot: RobotRequests, report: (progress: Progress) => void): Promise<GameSnapshot> {
  const [window] = await robot.request("windows");
  if (!window) throw new ClientError("windows: the game lists no window");
  // In a transition two screens are active at once, which is no state for a fake to start in.
  let view = await readRoots(robot);
  for (let reads = 0; view.isChanging && reads < MAX_SETTLING_READS; reads++) view = await readRoots(robot);
  const reader = new TreeReader();
  const scenes: CapturedScene[] = [];
  for (const info of view.scenes) {
    const root = await readScene(robot, info.name, reader);
    const nodes = root ? subtreeOf(root) : [];
    let done = 0;
    do {
      await addDetails(robot, nodes.slice(done, done + ELEMENTS_A_BATCH));
      done = Math.min(done + ELEMENTS_A_BATCH, nodes.length);
      report({ scene: info.name, done, total: nodes.length });
    } while (done < nodes.length);
    scenes.push({ ...info, root, isModal: info.status === "active" ? info.name === view.modal : undefined });
  }
  return { window, scenes };
}
