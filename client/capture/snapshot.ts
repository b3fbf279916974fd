import { ClientError } from "../errors.ts";
import { readResult, toRawRequest } from "../robot/commands.ts";
import type { SceneInfo, WindowInfo } from "../robot/read-state.ts";
import type { TreeEntry, UiElement } from "../robot/read-ui.ts";
import { type RobotRequests, unlessRefused } from "../robot/robot-requests.ts";
import { listWithDepths, type NestedEntry } from "./depths.ts";

export interface CapturedElement extends TreeEntry {
  /** Nothing for a name that starts with `_`, which `ui.element` cannot find. */
  readonly details: UiElement | undefined;
  readonly children: CapturedElement[];
}

export interface CapturedScene extends SceneInfo {
  /** Nothing for a scene with no UI. */
  readonly root: CapturedElement | undefined;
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
  /** Elements of that scene. */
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
    const entries = (await unlessRefused(listWithDepths(robot, info.name), "scene not found")) ?? [];
    const details = new Map<string, UiElement>();
    let done = 0;
    do {
      for (const element of await describe(robot, entries.slice(done, done + ELEMENTS_A_BATCH))) {
        details.set(element.name, element);
      }
      done = Math.min(done + ELEMENTS_A_BATCH, entries.length);
      report({ scene: info.name, done, total: entries.length });
    } while (done < entries.length);
    scenes.push({ ...info, root: nest(entries, details) });
  }
  return { window, scenes, modal };
}

/** An element that has gone since its scene was listed is kept, without its details. */
async function describe(robot: RobotRequests, entries: readonly TreeEntry[]): Promise<UiElement[]> {
  const requests = entries
    .filter(({ name }) => !name.startsWith("_"))
    .map(({ name }) => ["ui.element", { name }] as const);
  const answers = await robot.sendBatch(requests.map(toRawRequest));
  return answers.filter(({ ok }) => ok).map((answer) => readResult(["ui.element"], answer));
}

function nest(entries: readonly NestedEntry[], details: ReadonlyMap<string, UiElement>): CapturedElement | undefined {
  const path: CapturedElement[] = [];
  for (const { depth, ...entry } of entries) {
    const element = { ...entry, details: details.get(entry.name), children: [] };
    const parent = element.details?.parent;
    const named = parent?.startsWith("_") ? -1 : path.findLastIndex(({ name }) => name === parent);
    path.splice(named >= 0 ? named + 1 : Math.max(1, depth));
    path.at(-1)?.children.push(element);
    path.push(element);
  }
  return path[0];
}
