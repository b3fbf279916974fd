import {
  type Conditions,
  type Element,
  type Library,
  LimitExceeded,
  type LinePlacer,
  Screen,
  type StyleRule,
  type Viewport,
} from "../layout/index.ts";
import { Refusal } from "../protocol/refusal.ts";
import type { DrawOp } from "../render/draw-op.ts";
import { controlOf, DrawFailure, tagOf } from "./controls/control.ts";
import { type HookContext, screenHooks } from "./hooks.ts";
import { placeAnchored } from "./interaction/anchors.ts";
import type { FrameInput } from "./interaction/input.ts";
import { EventQueue, type InputPass, type TreeIndex } from "./interaction/input-pass.ts";
import { handleKeys } from "./interaction/keys.ts";
import type { Memory } from "./interaction/memory.ts";
import { handleHold, handlePointer } from "./interaction/pointer.ts";
import { handleScrolling, restoreOffsets } from "./interaction/scroll.ts";
import { tooltipFor } from "./interaction/tooltip.ts";
import { indexTree } from "./interaction/tree-index.ts";
import { type FrameContents, Painter } from "./painter.ts";
import type { Pictures } from "./pictures.ts";

/** What all the stages of one host share. */
export interface StageContext extends HookContext {
  readonly library: Library;
  readonly pictures: Pictures;
}

interface StageOptions extends Pick<InputPass, "report"> {
  readonly className: string;
  readonly lines: LinePlacer;
  readonly caches: boolean;
}

/** One class as the root of frames: its screen, and the last frame it had. */
export class Stage {
  readonly screen: Screen;
  readonly #context: StageContext;
  readonly #options: StageOptions;
  #painter: Painter;
  /** The keys that the last frame drew as hovered. */
  #hovered: readonly string[] = [];
  #tree: { readonly version: number; readonly index: TreeIndex } | undefined;
  /** What the screen's hooks answered from when it was last built. */
  #hookInputs: readonly unknown[] = [];
  #shownByControls: ReturnType<Memory["shownByControls"]> = { keys: [], state: "" };
  /** Set if the last frame had no input and did nothing. Another like it, straight after, would draw the same. */
  #idle: { readonly frame: number; readonly picturesVersion: number } | undefined;

  constructor(context: StageContext, options: StageOptions) {
    const { library, dialect, pictures } = context;
    this.#context = context;
    this.#options = options;
    this.#painter = new Painter(pictures, dialect);
    this.screen = new Screen({ ...options, library, hooks: screenHooks(context), rootFills: dialect.rootFills });
  }

  get ops(): readonly DrawOp[] {
    return this.#painter.ops;
  }

  /** The elements of the last frame. */
  get tree(): TreeIndex {
    const { root, shapeVersion } = this.screen;
    if (this.#tree?.version !== shapeVersion) this.#tree = { version: shapeVersion, index: indexTree(root) };
    return this.#tree.index;
  }

  /** Hover is as the last frame drew it; the other states are the present ones, a frame ahead of the picture. */
  rulesFor(element: Element, viewport: Viewport): StyleRule[] {
    return this.screen.rulesFor(element, viewport, this.#context.memory.states(this.#hovered));
  }

  /** Runs one frame, and gives its draw lines. It is built from what the last left, before its own input is looked at. */
  frame(setting: Omit<Conditions, "states">, input: FrameInput): Uint8Array {
    const { memory, translator, pictures } = this.#context;
    this.#invalidateChanged(setting.time);
    this.#hovered = memory.hovered;
    translator?.budget.refill();

    const conditions = { states: memory.states(), ...setting };
    const wasIdle = this.#idle?.frame === input.frame - 1 && this.#idle.picturesVersion === pictures.version;
    this.#idle = undefined;
    const repeats = wasIdle && input.quiet && !this.screen.isOutdated(conditions);
    if (repeats) this.#sayMissingCells();
    const raisedEvents = repeats ? 0 : this.#run(conditions, input);
    if (input.quiet && raisedEvents === 0 && !memory.tooltip)
      this.#idle = { frame: input.frame, picturesVersion: pictures.version };
    return this.#painter.lines;
  }

  /** Tells the screen where its hooks would now answer differently. */
  #invalidateChanged(time: number): void {
    const { memory, callTables, translator } = this.#context;
    const hookInputs = [callTables.version, translator];
    if (hookInputs.some((each, index) => each !== this.#hookInputs[index])) this.screen.invalidate();
    this.#hookInputs = hookInputs;

    const [before, now] = [this.#shownByControls, memory.shownByControls(time)];
    this.#shownByControls = now;
    if (before.state === now.state) return;
    const keys = new Set([...before.keys, ...now.keys]);
    const visit = (element: Element): void => {
      if (tagOf(element).control && keys.has(element.key)) this.screen.invalidate(element);
      for (const child of element.built) visit(child);
    };
    visit(this.screen.root);
  }

  /** Gives the number of events that the frame raised. */
  #run(conditions: Conditions, input: FrameInput): number {
    const { screen } = this;
    const { memory, events, pictures, dialect } = this.#context;
    const { report, caches } = this.#options;
    screen.update(conditions);
    const queue = new EventQueue(events);
    try {
      const contents = this.#interact({
        dialect,
        ...conditions,
        screen,
        tree: this.tree,
        input,
        memory,
        queue,
        report,
      });
      if (!caches) this.#painter = new Painter(pictures, dialect);
      this.#painter.draw(contents, conditions.font);
      this.#sayMissingCells();
    } catch (error) {
      if (!(error instanceof LimitExceeded || error instanceof Refusal)) throw error;
      this.#painter = new Painter(pictures, dialect);
      if (error instanceof DrawFailure) throw error;
      report({ message: error.message, at: undefined });
    }
    screen.runMounts();
    for (const { element, name, event } of queue.raised) if (element.enabled) screen.fire(element, name, event);
    return queue.raised.length;
  }

  #interact(pass: InputPass): FrameContents {
    const { memory, tree, screen } = pass;
    const { focus, listening } = memory;
    const scrolled = restoreOffsets(pass);
    placeAnchored(pass);
    for (const control of tree.selfChecking) controlOf(control).check?.(control, pass);
    handleScrolling(pass, scrolled);
    handlePointer(pass);
    handleKeys(pass, listening !== undefined);
    handleHold(pass);
    const tooltip = tooltipFor(pass, focus, this.#context);
    return { root: screen.root, tree, tooltip, scrolled };
  }

  #sayMissingCells(): void {
    const { dialect, events } = this.#context;
    for (const problem of this.#painter.missingCells) {
      if (dialect.repeatsMissingCell) events.unplacedError(problem.message);
      else this.#options.report(problem);
    }
  }
}
