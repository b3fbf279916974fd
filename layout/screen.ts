import type { LinePlacer } from "./box/line.ts";
import { LineMemo } from "./box/line-memo.ts";
import { Measurer } from "./box/measurer.ts";
import { Placer } from "./box/placer.ts";
import { matchingRules, Styling } from "./cascade/styling.ts";
import type { Library } from "./library.ts";
import { Budget, LimitExceeded } from "./limits.ts";
import type { TemplateProblem } from "./problem.ts";
import type { Rect } from "./shapes.ts";
import type { StyleRule } from "./sheet/lss.ts";
import type { States } from "./sheet/pseudo-classes.ts";
import type { Place } from "./source.ts";
import { FILL, type Preset, type Viewport } from "./style/style.ts";
import type { Font } from "./text/font.ts";
import { Assembler } from "./tree/assembler.ts";
import type { Element } from "./tree/element.ts";
import type { GeneratedPart, ScreenHooks } from "./tree/extension.ts";
import { type Runtime, runHandlers } from "./tree/instance.ts";
import { Tree } from "./tree/tree.ts";
import { type Fields, NO_FIELDS, type Value } from "./value/value.ts";

export interface ScreenOptions {
  readonly library: Library;
  readonly className: string;
  readonly lines: LinePlacer;
  readonly hooks: ScreenHooks;
  /** A size that the template's one root element does not set fills the screen. */
  readonly rootFills?: boolean;
  /** Hidden elements stay among `children` and get a box, though they take no room. */
  readonly keepsHidden?: boolean;
  /** Off, every update starts from nothing. That is slow, and only there to show that the result is the same. */
  readonly caches?: boolean;
}

/** All that a frame depends on besides the classes. None of it may be changed in place: hand over a new object. */
export interface Conditions {
  readonly viewport: Viewport;
  readonly font: Font;
  /** In seconds. It may go backwards. */
  readonly time: number;
  readonly states: States;
  /** Props for the shown class, laid over its model. */
  readonly props?: Fields;
}

const FILLS: Preset = { width: FILL, height: FILL };

/** What the last update was made from. */
interface Latest {
  readonly conditions: Conditions;
  readonly definitionsVersion: number;
  readonly modelsVersion: number;
  readonly styling: Styling;
}

/** One class shown as a whole screen: it builds, styles, measures and places, doing again only what has changed. */
export class Screen {
  /** The `screen` element; what the template produces are its children. Empty until the first update. */
  root: Element;
  /** Grows with each update that changed which elements there are, or their kinds, names or attributes. */
  shapeVersion = 0;
  /** Why the screen is empty, when its last update passed a limit. */
  failure: TemplateProblem | undefined;
  readonly #library: Library;
  readonly #runtime: Runtime;
  readonly #tree: Tree;
  readonly #lines: LinePlacer;
  #last: Latest | undefined;
  #lastVisited: Place | undefined;
  #invalidated = false;
  readonly #options: ScreenOptions;

  constructor(options: ScreenOptions) {
    this.#options = options;
    const { library, hooks, className, lines, caches = true } = options;
    this.#library = library;
    this.#runtime = { hooks, budget: new Budget(), report: library.options.report, acting: false, hasNewState: false };
    this.#tree = new Tree(library.classNamed(className), library, this.#runtime);
    this.#lines = caches ? new LineMemo(lines) : lines;
    this.root = this.#tree.dropElements();
  }

  /** Says that a hook would now answer differently: for one element, or for any. */
  invalidate(element?: Element): void {
    if (!element) this.#invalidated = true;
    for (let holder = element; holder; holder = holder.parent) holder.invalidated = true;
  }

  /** Forgets every value that an action has set. Nothing is mounted again. */
  reset(): void {
    this.#tree.dropInstances(() => true);
    this.invalidate();
  }

  /** Whether `update` would change anything, besides putting back what has been moved. */
  isOutdated(now: Conditions): boolean {
    return this.#needsBuild(now) || this.#needsNewStyles(now) || this.#latest.styling.isOutdated(now);
  }

  /** Past a limit, the screen is left empty and the limit is reported as a problem. */
  update(now: Conditions): void {
    const { width, height } = now.viewport;
    this.#runtime.budget.refill();
    try {
      if (this.isOutdated(now)) this.#refresh(now);
      this.#library.lastVisited = this.#lastVisited;
      this.layOut(this.root, width, () => ({ x: 0, y: 0, w: width, h: height }));
    } catch (error) {
      this.root = Object.assign(this.#tree.dropElements(), { w: width, h: height });
      this.failure = { message: (error as Error).message, at: this.#library.lastVisited };
      this.shapeVersion++;
      if (!(error instanceof LimitExceeded)) throw error;
      this.#runtime.report(this.failure);
      this.#runtime.budget.refill();
      this.#latest.styling.update(this.root, now, true, false);
    }
  }

  /** Runs an element's actions for an event, which they see as `event`. */
  fire(element: Element, name: string, event: Value): void {
    this.#act([() => runHandlers(element.template?.handlers, name, element.scope.with("event", event))]);
  }

  /** Runs the `on-mount` and `on-unmount` actions that the last update made due. */
  runMounts(): void {
    const due = this.#tree.mounts.takeDue();
    if (due.length > 0) this.#act(due);
  }

  /** The rules that match an element now, in the order the cascade applies them. */
  rulesFor(element: Element, viewport: Viewport, states: States): StyleRule[] {
    return matchingRules(this.#library, element, viewport, states);
  }

  /**
   * Builds and styles a part that is not in the tree, as if it were inside `holder`. Call it after `update`.
   * With `plainText`, the colour is all that it inherits of the holder's text style.
   */
  detached(part: GeneratedPart, holder: Element, now: Conditions, { plainText = false } = {}): Element {
    const { vocabulary } = this.#library.options;
    const element = new Assembler({ vocabulary, hooks: {}, uniqueKeys: true, keepsUnchanged: false }).detached(
      part,
      holder,
    );
    this.#latest.styling.styleDetached(element, holder, now, plainText);
    return element;
  }

  /** Measures an element with a width available, and places it in the box that `boxFor` chooses for that size. */
  layOut(element: Element, available: number, boxFor: (w: number, h: number) => Rect): void {
    const { font, viewport } = this.#latest.conditions;
    const context = {
      font,
      scale: viewport.scale,
      budget: this.#runtime.budget,
      findsRanges: this.#options.caches !== false,
    };
    const measurement = new Measurer(context).measure(element, available);
    new Placer(this.#lines, viewport).placeTree(measurement, boxFor(measurement.width, measurement.height));
  }

  get #latest(): Latest {
    if (!this.#last) throw new Error("the screen has not been updated yet");
    return this.#last;
  }

  get #needsNewElements(): boolean {
    return this.#last?.definitionsVersion !== this.#library.definitionsVersion || this.#options.caches === false;
  }

  #needsBuild({ props }: Conditions): boolean {
    if (this.#needsNewElements || this.#invalidated || this.root.invalidated || this.#runtime.hasNewState) return true;
    return this.#latest.modelsVersion !== this.#library.modelsVersion || this.#latest.conditions.props !== props;
  }

  #needsNewStyles({ viewport: { width, height, scale }, font }: Conditions): boolean {
    if (this.#needsNewElements) return true;
    const { viewport: before, font: fontBefore } = this.#latest.conditions;
    return font !== fontBefore || width !== before.width || height !== before.height || scale !== before.scale;
  }

  #refresh(now: Conditions): void {
    const library = this.#library;
    const lastVisited = this.#lastVisited;
    const builds = this.#needsBuild(now) || this.failure !== undefined;
    const styling = this.#needsNewStyles(now) ? this.#newStyling(now.viewport) : this.#latest.styling;
    if (this.#needsNewElements) this.#tree.dropElements();
    this.#last = {
      conditions: now,
      definitionsVersion: library.definitionsVersion,
      modelsVersion: library.modelsVersion,
      styling,
    };
    this.failure = undefined;
    if (builds) this.#build(now.props ?? NO_FIELDS);
    library.lastVisited = this.#lastVisited;
    // ludic reports a style's mistakes as being at the last tag visited, so a new one makes them new mistakes.
    if (styling.update(this.root, now, builds, this.#lastVisited !== lastVisited)) this.shapeVersion++;
  }

  #build(props: Fields): void {
    const keepsUnchanged = !this.#invalidated;
    this.#invalidated = false;
    this.root.invalidated = false;
    this.#runtime.hasNewState = false;
    this.root = this.#tree.build(props, keepsUnchanged);
    this.#lastVisited = this.#library.lastVisited;
    const roots = this.root.built;
    if (!this.#options.rootFills) return;
    for (const root of roots) Object.assign(root, { preset: roots.length === 1 ? FILLS : undefined, pending: true });
  }

  #newStyling(viewport: Viewport): Styling {
    const { library, hooks, keepsHidden = false, caches = true } = this.#options;
    return new Styling({
      library,
      viewport,
      budget: this.#runtime.budget,
      shares: caches,
      keepsHidden,
      changed: hooks.changed?.bind(hooks),
    });
  }

  #act(actions: readonly (() => void)[]): void {
    const runtime = this.#runtime;
    const wasActing = runtime.acting;
    if (!wasActing) runtime.budget.refill();
    runtime.acting = true;
    try {
      for (const action of actions) action();
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      runtime.report({ message: error.message, at: this.#lastVisited });
    } finally {
      runtime.acting = wasActing;
    }
  }
}
