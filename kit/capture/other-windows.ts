import { rootOf } from "../../client/robot/ui-tree.ts";
import { sceneOfRoot } from "../../client/robot/view.ts";
import type { Inventory } from "./inventory.ts";
import type { Sighting } from "./looks.ts";
import type { FieldValues, Moment, RecordedScene } from "./recording.ts";

/** A moment that has a trigger, with the time and the frame of the look just before it. */
export interface Triggered {
  readonly moment: Moment;
  readonly sinceMs: number;
  readonly sinceFrame: number;
}

/** Two windows' frame counts may be this far out of step. */
const FRAME_SLACK = 2;
const DIALOG_Z_ORDER = 100;

const madeUpName = (scene: { name: string }): string => `${scene.name}Window`;

/** The windows other than the main one. They are found only once the client uses them, some time after they opened. */
export class OtherWindows {
  readonly #inventory: Inventory;
  readonly #triggered: readonly Triggered[];
  /** For each scene that was found in this run, the latest trigger before that. */
  readonly #found = new Map<RecordedScene, Moment | undefined>();
  /** For each window, the main window's frame at which it first opened. */
  readonly #openedAtFrame = new Map<string, number>();

  constructor(inventory: Inventory, triggered: readonly Triggered[]) {
    this.#inventory = inventory;
    this.#triggered = triggered;
  }

  absorb({ otherRoots }: Sighting, changes: FieldValues): void {
    const inventory = this.#inventory;
    for (const [name, root] of otherRoots) {
      const isNew = !inventory.scene(name);
      if (!root && isNew) continue;
      const window = { name: madeUpName({ name }), isOpenAtFirst: false };
      const scene = root && inventory.absorb(sceneOfRoot(root), changes, { window, fullscreen: true });
      if (scene && isNew) this.#found.set(scene, this.#triggered.at(-1)?.moment);
      inventory.note(isNew ? {} : changes, `${name}.open`, root !== undefined);
      if (root) inventory.note(changes, `${name}.shown`, root.visible);
    }
  }

  /** Finds out from the input states which window each scene is in, and since when that has been open. */
  identify({ states, nodes, otherRoots, frame }: Sighting): void {
    const open = [...states].filter(([window]) => window !== "");
    for (const [name, state] of open) {
      // A window counts its frames from when it opened.
      if (state.frame > 0 && !this.#openedAtFrame.has(name)) this.#openedAtFrame.set(name, frame - state.frame);
      const under = nodes.get(state.under?.toLowerCase() ?? "");
      Object.assign((under && this.#inventory.scene(rootOf(under).name)?.window) ?? {}, { name });
    }
    const [only, second] = open;
    if (!only || second) return;
    const scenes = [...otherRoots].flatMap(([name, root]) => (root && this.#inventory.scene(name)) ?? []);
    const { root } = scenes.find(({ window }) => window?.name === only[0]) ?? scenes[0] ?? {};
    for (const scene of scenes) {
      const isAsLarge = scene.root?.width === root?.width && scene.root?.height === root?.height;
      if (isAsLarge && scene.window?.name === madeUpName(scene)) scene.window.name = only[0];
    }
  }

  /** Puts each opening down to a trigger. A window's first scene fills it, and any other is taken for a dialog. */
  finish(scenes: readonly RecordedScene[]): void {
    for (const [scene, latest] of this.#found) {
      const { name, window } = scene;
      if (!window) continue;
      const first = scenes.find((other) => other.window?.name === window.name) ?? scene;
      const opener = this.#openerOf(window.name, this.#found.get(first));
      if (opener) opener.changes[`${name}.open`] = true;
      window.isOpenAtFirst = first === scene ? !opener : first.window?.isOpenAtFirst === true;
      if (first === scene) continue;
      const shower = scene.status === "active" && latest !== opener ? latest : undefined;
      if (shower) shower.changes[`${name}.shown`] = true;
      Object.assign(scene, { fullscreen: false, zOrder: DIALOG_Z_ORDER }, shower && { status: "frozen" });
    }
  }

  /** Without the window's frame count to go by, only a trigger that did nothing else is taken to have opened it. */
  #openerOf(window: string, latest: Moment | undefined): Moment | undefined {
    const frame = this.#openedAtFrame.get(window);
    if (frame !== undefined)
      return this.#triggered.findLast(({ sinceFrame }) => sinceFrame <= frame + FRAME_SLACK)?.moment;
    const didNothingElse = Object.keys(latest?.changes ?? {}).every((field) => field.endsWith(".open"));
    return didNothingElse && !latest?.isIncidental && !latest?.trigger?.change ? latest : undefined;
  }
}
