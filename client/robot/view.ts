import { isMainWindow } from "../../protocol/robot/commands.ts";
import type { IncomingAnswer } from "../../protocol/robot/read-answers.ts";
import { sameName } from "../../protocol/text.ts";
import { readResult } from "./commands.ts";
import type { RawRequest } from "./connection.ts";
import type { SceneInfo } from "./read-state.ts";
import type { RobotRequests } from "./robot-requests.ts";
import { nodeOf, readScene, rootOf, TreeReader, type UiNode } from "./ui-tree.ts";

export interface SceneWithUi extends SceneInfo {
  /** Undefined for a scene that has no UI. */
  readonly root: UiNode | undefined;
}

/** A window's scenes and elements in one frame. */
export interface View {
  readonly scenes: readonly SceneWithUi[];
  /** The name of the scene that is modal. */
  readonly modal: string | undefined;
  /** Whether the top scene is in a transition, and so takes no input. */
  readonly isChanging: boolean;
}

/** The scenes that are drawn, from the top down. A full-screen one hides those below it. */
export function shownScenes<Scene extends SceneInfo>(scenes: readonly Scene[]): Scene[] {
  const active = scenes.filter(({ status }) => status === "active").sort((a, b) => b.zOrder - a.zOrder);
  const floor = active.find(({ fullscreen }) => fullscreen)?.zOrder ?? -Infinity;
  return active.filter(({ zOrder }) => zOrder >= floor);
}

/** What to ask in one batch for a view of the main window. */
export function viewRequests(listings: readonly RawRequest[]): RawRequest[] {
  return [["scenes"], ["ui.hittest", { X: 0, Y: 0 }], ...listings];
}

/** A view from the first two answers to `viewRequests`, and the roots that the listings gave. */
export function viewOf([listed, corner]: readonly IncomingAnswer[], roots: readonly UiNode[]): View {
  const infos = listed?.message === "no scenes available" ? [] : readResult(["scenes"], listed);
  const rootsByName = new Map(roots.map((root) => [root.name.toLowerCase(), root]));
  const scenes = infos.map((info) => ({ ...info, root: rootsByName.get(info.name.toLowerCase()) }));
  const { modal, chain } = readResult(["ui.hittest"], corner);
  const top = modal ?? shownScenes(scenes).find(({ root, zOrder }) => root?.visible && zOrder >= 0)?.name;
  // A root fills the canvas, so the hit test finds the top scene everywhere, unless that scene takes no input.
  return { scenes, modal, isChanging: top !== undefined && !sameName(top, chain[0]) };
}

/** The main window's view with nothing below the roots, which costs the same however many elements there are. */
export async function readRoots(robot: RobotRequests): Promise<View> {
  const answers = await robot.sendBatch(viewRequests([["ui.tree", { DEPTH: 1 }]]));
  const roots = readResult(["ui.tree"], answers[2]).filter(({ indent }) => indent === 0);
  return viewOf(
    answers,
    roots.map((root) => ({ ...root, parent: undefined, children: [] })),
  );
}

/** No command lists another window's scenes or size, so the pointer looks for a scene along the diagonal. */
const PROBES = [0, 100, 200, 300, 400];

/** Each read is a poll later than the last, so this many outlast a transition, also one that no command shows. */
const READS_A_TRANSITION = 3;
/** A game that is still changing after this many reads is taken as it is. */
export const MAX_SETTLING_READS = 30;

/** A scene of another window. Only its root can be read, which tells whether it is active. */
export function sceneOfRoot(root: UiNode): SceneWithUi {
  return {
    name: root.name,
    status: root.visible ? "active" : "frozen",
    zOrder: 0,
    frequency: 0,
    fullscreen: false,
    class: "",
    root,
  };
}

const activeIn = ({ scenes }: View): string[] =>
  scenes.flatMap(({ name, status }) => (status === "active" ? name : []));

/** A transition begins by making a scene active or by changing which is modal, and ends by making one inactive. */
function transitionBetween(before: View, after: View): "began" | "ended" | undefined {
  const [was, now] = [activeIn(before), activeIn(after)];
  if (before.modal !== after.modal || now.some((name) => !was.includes(name))) return "began";
  return now.length < was.length ? "ended" : undefined;
}

/** Reads views of one window. Any window but the main one must be in virtual mode. */
export class ViewReader {
  readonly #robot: RobotRequests;
  readonly #window: string | undefined;
  readonly #trees = new TreeReader();
  /** The scenes that have been found in a window other than the main one, the latest first. */
  #found: string[] = [];

  constructor(robot: RobotRequests, window?: string) {
    this.#robot = robot;
    this.#window = window;
  }

  async read(): Promise<View> {
    if (!isMainWindow(this.#window)) return this.#readOtherWindow();
    const answers = await this.#robot.sendBatch(viewRequests(this.#trees.requests()));
    const roots = this.#trees.read(answers.slice(2));
    return roots ? viewOf(answers, roots) : this.read();
  }

  /** Reads until any transition is over, including one that has begun since the view `before`. */
  async readSettled(before?: View): Promise<View> {
    let [previous, view, readsToGo] = [before, await this.read(), 0];
    for (let reads = 0; reads < MAX_SETTLING_READS; reads++) {
      const transition = previous && transitionBetween(previous, view);
      if (transition) readsToGo = transition === "began" ? READS_A_TRANSITION : 0;
      if (readsToGo-- <= 0 && !view.isChanging) break;
      [previous, view] = [view, await this.read()];
    }
    return view;
  }

  async #readOtherWindow(): Promise<View> {
    const reached = await this.#sceneUnderPointer();
    if (reached) this.#found = [...new Set([reached, ...this.#found])];
    const scenes: SceneWithUi[] = [];
    for (const name of this.#found) {
      const root = await readScene(this.#robot, name, this.#trees);
      if (root) scenes.push(sceneOfRoot(root));
    }
    return { scenes, modal: undefined, isChanging: reached === undefined };
  }

  async #sceneUnderPointer(): Promise<string | undefined> {
    const window = this.#window;
    let state = await this.#robot.request("input.state", { window });
    for (const at of PROBES) {
      if (state.under === undefined) state = await this.#robot.request("mouse.move", { x: at, y: at, window });
    }
    // Beside a modal dialog the pointer reaches nothing, but the dialog has the focus.
    const name = [state.under, state.focus].find((each) => each && !each.startsWith("_"));
    const answer = name ? await this.#robot.send("ui.element", { NAME: name, HIERARCHY: true }) : undefined;
    return answer?.ok ? rootOf(nodeOf(readResult(["ui.element"], answer))).name : undefined;
  }
}
