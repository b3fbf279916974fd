import type { LinePlacer } from "./box/line.ts";
import { Measurer } from "./box/measurer.ts";
import { Placer } from "./box/placer.ts";
import { Matcher } from "./cascade/matcher.ts";
import type { StylingPass } from "./cascade/styler.ts";
import { Styling } from "./cascade/styling.ts";
import type { Scope } from "./expression/scope.ts";
import type { Library } from "./library.ts";
import { Budget, LimitExceeded } from "./limits.ts";
import type { TemplateProblem } from "./problem.ts";
import type { Rect } from "./shapes.ts";
import type { StyleRule } from "./sheet/lss.ts";
import type { States } from "./sheet/pseudo-classes.ts";
import type { Place } from "./source.ts";
import { FILL, type Preset, type Viewport } from "./style/style.ts";
import type { Template } from "./template/template.ts";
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
  /** Whether the template's one root element fills the screen in each direction where it sets no size. */
  readonly rootFills?: boolean;
  /** Whether hidden elements stay among `children` and get a box, though they take no room. */
  readonly keepsHidden?: boolean;
  /** The children that grow also share a shortfall, by the same factors, and no size falls below 0. */
  readonly shrinksByGrowth?: boolean;
  /**
   * When this is false, every update starts from nothing. That is slow, and lets tests show that no cache changes a
   * result.
   */
  readonly caches?: boolean;
}

/** All that a frame depends on besides the classes. To change any of it, hand over a new object. */
export interface Conditions {
  readonly viewport: Viewport;
  readonly font: Font;
  /** The time in seconds. It may go backwards. */
  readonly time: number;
  readonly states: States;
  /** Props for the shown class, which hide the names of its model. */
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
  /** The `screen` element, whose children the template produces. It is empty until the first update. */
  root: Element;
  /** This grows with each update that changes which elements there are, or their kinds, names or attributes. */
  shapeVersion = 0;
  /** The limit that the last update passed, if the screen is empty for that reason. */
  failure: TemplateProblem | undefined;
  readonly #library: Library;
  readonly #caches: boolean;
  readonly #runtime: Runtime;
  readonly #tree: Tree;
  readonly #lines: LinePlacer;
  #last: Latest | undefined;
  #lastVisited: Place | undefined;
  readonly #options: ScreenOptions;

  constructor(options: ScreenOptions) {
    this.#options = options;
    const { library, hooks, className, lines, caches = true } = options;
    this.#library = library;
    this.#caches = caches;
    this.#runtime = {
      library,
      hooks,
      budget: new Budget(),
      instances: new Map(),
      build: 0,
      invalidated: false,
      acting: false,
      hasNewState: false,
    };
    this.#tree = new Tree(library.classNamed(className), this.#runtime);
    this.#lines = caches ? lines : (lines.unremembered ?? lines);
    this.root = this.#tree.dropElements();
  }

  /** Says that a hook would now answer differently for this element, or without one, for any element. */
  invalidate(element?: Element): void {
    if (!element) this.#runtime.invalidated = true;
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

  /** Brings the elements up to date. Past a limit, the screen is left empty and the limit is reported as a problem. */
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
      this.#library.options.report(this.failure);
      this.#runtime.budget.refill();
      this.#latest.styling.update(this.root, this.#pass(now, true));
    }
  }

  /** Runs an element's actions for an event, which they see as `event`. */
  fire(element: Element, name: string, event: Value): void {
    const { template, scope } = element;
    if (template) this.#act([{ template, scope: scope.with("event", event), event: name }]);
  }

  /** Runs the `on-mount` and `on-unmount` actions that the last update made due. */
  runMounts(): void {
    const due = this.#tree.takeMounts();
    if (due.length > 0) this.#act(due);
  }

  /** Gives the rules that match an element now, in the order the cascade applies them. */
  rulesFor(element: Element, viewport: Viewport, states: States): StyleRule[] {
    const context = { library: this.#library, viewport, budget: new Budget(), report: () => {} };
    return new Matcher(context, states, "children").rulesFor(element).map(({ rule }) => rule);
  }

  /**
   * Builds and styles a part that is not in the tree, as if it were inside `holder`. Call it after `update`.
   * With `plainText`, the colour is all that it inherits of the holder's text style.
   */
  detached(part: GeneratedPart, holder: Element, now: Conditions, { plainText = false } = {}): Element {
    const element = new Assembler({ vocabulary: this.#library.options.vocabulary }).detached(part, holder);
    this.#latest.styling.styleDetached(element, holder, { ...this.#pass(now, true), onChange: undefined }, plainText);
    return element;
  }

  /** Measures an element with a width available, and places it in the box that `boxFor` chooses for that size. */
  layOut(element: Element, available: number, boxFor: (w: number, h: number) => Rect): void {
    const { font, viewport } = this.#latest.conditions;
    const context = { font, scale: viewport.scale, budget: this.#runtime.budget, findsRanges: this.#caches };
    const measurement = new Measurer(context).measure(element, available);
    new Placer(this.#lines, viewport, this.#options.shrinksByGrowth).placeTree(
      measurement,
      boxFor(measurement.width, measurement.height),
    );
  }

  get #latest(): Latest {
    if (!this.#last) throw new Error("the screen has not been updated yet");
    return this.#last;
  }

  get #needsNewElements(): boolean {
    return this.#last?.definitionsVersion !== this.#library.definitionsVersion || !this.#caches;
  }

  #needsBuild({ props }: Conditions): boolean {
    const { invalidated, hasNewState } = this.#runtime;
    if (this.#needsNewElements || invalidated || hasNewState || this.root.invalidated) return true;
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
    const context = { library, viewport: now.viewport, budget: this.#runtime.budget, report: library.options.report };
    const styling = this.#needsNewStyles(now) ? new Styling(context, this.#caches) : this.#latest.styling;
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
    // ludic places a style's mistakes at the last tag visited, so it reports them again when that tag is another.
    if (this.#lastVisited !== lastVisited) styling.repeatProblems();
    if (styling.update(this.root, this.#pass(now, builds))) this.shapeVersion++;
  }

  #build(props: Fields): void {
    this.root.invalidated = false;
    this.root = this.#tree.build(props);
    this.#lastVisited = this.#library.lastVisited;
    const roots = this.root.built;
    if (!this.#options.rootFills) return;
    for (const root of roots) Object.assign(root, { preset: roots.length === 1 ? FILLS : undefined, pending: true });
  }

  #pass({ states, time }: Conditions, rebuilt: boolean): StylingPass {
    const { keepsHidden, hooks } = this.#options;
    return { states, time, rebuilt, keepsHidden, onChange: hooks.changed?.bind(hooks) };
  }

  #act(events: readonly { template: Template; scope: Scope; event: string }[]): void {
    const runtime = this.#runtime;
    const wasActing = runtime.acting;
    if (!wasActing) runtime.budget.refill();
    runtime.acting = true;
    try {
      for (const { template, scope, event } of events) runHandlers(template.handlers, event, scope);
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      this.#library.options.report({ message: error.message, at: this.#lastVisited });
    } finally {
      runtime.acting = wasActing;
    }
  }
}
