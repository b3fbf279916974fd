import type { LinePlacer } from "./box/line.ts";
import { LineMemo } from "./box/line-memo.ts";
import { Measurer } from "./box/measurer.ts";
import { type Box, Placer } from "./box/placer.ts";
import type { Library } from "./library.ts";
import { Budget, LimitExceeded } from "./limits.ts";
import type { Problem } from "./problem.ts";
import type { Place } from "./source.ts";
import { Animator } from "./style/animator.ts";
import { Cascade } from "./style/cascade.ts";
import type { StyleRule } from "./style/lss.ts";
import { Matcher } from "./style/matcher.ts";
import type { States } from "./style/pseudo-classes.ts";
import { FILL, type Viewport } from "./style/style.ts";
import { Styler } from "./style/styler.ts";
import type { Font } from "./text/font.ts";
import { Assembler } from "./tree/assembler.ts";
import type { Element, Preset } from "./tree/element.ts";
import type { Part, ScreenHooks } from "./tree/extension.ts";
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

/** One class shown as a whole screen: it builds, styles, measures and places, doing again only what has changed. */
export class Screen {
  /** The `screen` element; what the template produces are its children. Empty until the first update. */
  root: Element;
  /** Grows with each update that changed an element in any way. */
  version = 0;
  private readonly library: Library;
  private readonly runtime: Runtime;
  private readonly tree: Tree;
  private readonly lines: LinePlacer;
  private last: { conditions: Conditions; definitions: number; models: number; cascade: Cascade } | undefined;
  private lastVisited: Place | undefined;
  private styleHasProblems = false;
  private inMotion = false;
  /** True while the screen is empty because its last build passed a limit. */
  private givenUp = false;

  constructor(private readonly options: ScreenOptions) {
    const { library, hooks, className, lines, caches = true } = options;
    this.library = library;
    this.runtime = { hooks, budget: new Budget(), report: library.options.report, acting: false, outdated: true };
    this.tree = new Tree(library.classNamed(className), library, this.runtime);
    this.lines = caches ? new LineMemo(lines) : lines;
    this.root = this.tree.dropElements();
  }

  /** Says that a hook would now answer differently. */
  invalidate(): void {
    this.runtime.outdated = true;
  }

  /** Forgets every value that an action has set. Nothing is mounted again. */
  reset(): void {
    this.tree.dropInstances(() => true);
    this.invalidate();
  }

  /** Whether `update` would change anything, besides putting back what has been moved. */
  isOutdated(now: Conditions): boolean {
    const before = this.last?.conditions;
    if (!before || this.needsBuild(now) || this.needsNewStyles(now)) return true;
    if (now.time < before.time || (this.inMotion && now.time !== before.time)) return true;
    const { states } = this.library.usage;
    return differ(before.states, now.states, states) || differ(now.states, before.states, states);
  }

  /** Past a limit, the screen is left empty and the limit is reported as a problem. */
  update(now: Conditions): void {
    this.runtime.budget.refill();
    try {
      if (this.isOutdated(now)) this.refresh(now);
      else if (this.last) this.last.conditions = now;
      this.library.lastVisited = this.lastVisited;
      this.layOut(this.root, now.viewport.width, () => ({ x: 0, y: 0, w: now.viewport.width, h: now.viewport.height }));
    } catch (error) {
      this.root = Object.assign(this.tree.dropElements(), { w: now.viewport.width, h: now.viewport.height });
      this.version++;
      this.givenUp = true;
      if (!(error instanceof LimitExceeded)) throw error;
      this.runtime.report({ message: error.message, at: this.library.lastVisited });
      this.runtime.budget.refill();
      this.style(this.root, now, true, true);
    }
  }

  /** Runs an element's actions for an event, which they see as `event`. */
  fire(element: Element, name: string, event: Value): void {
    this.act([() => runHandlers(element.template?.handlers, name, element.scope.with("event", event))]);
  }

  /** Runs the `on-mount` and `on-unmount` actions that the last update made due. */
  runMounts(): void {
    const due = this.tree.mounts.takeDue();
    if (due.length > 0) this.act(due);
  }

  /** The rules that match an element now, in the order the cascade applies them. */
  rulesFor(element: Element, viewport: Viewport, states: States): StyleRule[] {
    const { defaultSheet } = this.library;
    const matcher = new Matcher({
      defaultSheet,
      viewport,
      states,
      children: "children",
      report: () => {},
      budget: new Budget(),
    });
    return matcher.rulesFor(element).map(({ rule }) => rule);
  }

  /** Builds and styles a part that is not in the tree, as if it were inside `holder`. Call it after `update`. */
  detached(part: Part, holder: Element): Element {
    const { vocabulary } = this.library.options;
    const element = new Assembler({ vocabulary, hooks: { call: this.runtime.hooks.call }, uniqueKeys: true }).detached(
      part,
      holder,
    );
    this.style(element, this.latest.conditions, true, true);
    return element;
  }

  /** Measures an element with a width available, and places it in the box that `boxFor` chooses for that size. */
  layOut(element: Element, available: number, boxFor: (w: number, h: number) => Box): void {
    const { font, viewport } = this.latest.conditions;
    const measurement = new Measurer(font, viewport.scale, this.runtime.budget).measure(element, available);
    const { x, y, w, h } = boxFor(measurement.width, measurement.height);
    new Placer(this.lines, viewport).place(measurement, x, y, w, h);
  }

  private get latest(): NonNullable<Screen["last"]> {
    if (!this.last) throw new Error("the screen has not been updated yet");
    return this.last;
  }

  private needsBuild({ props }: Conditions): boolean {
    const { last, library } = this;
    return (
      this.runtime.outdated ||
      this.needsNewElements ||
      last?.models !== library.modelsVersion ||
      last.conditions.props !== props
    );
  }

  private get needsNewElements(): boolean {
    return this.last?.definitions !== this.library.definitionsVersion || this.options.caches === false;
  }

  private needsNewStyles({ viewport, font }: Conditions): boolean {
    const before = this.last?.conditions;
    const { width, height, scale } = before?.viewport ?? {};
    return (
      this.needsNewElements ||
      font !== before?.font ||
      viewport.width !== width ||
      viewport.height !== height ||
      viewport.scale !== scale
    );
  }

  private refresh(now: Conditions): void {
    const { library, runtime } = this;
    const builds = this.needsBuild(now) || this.givenUp;
    this.givenUp = false;
    let restyles = this.needsNewStyles(now);
    if (this.needsNewElements) this.tree.dropElements();
    const cascade = restyles ? this.newCascade(now.viewport) : this.latest.cascade;
    this.last = { conditions: now, definitions: library.definitionsVersion, models: library.modelsVersion, cascade };
    this.version++;
    if (builds) {
      runtime.outdated = false;
      this.root = this.tree.build(now.props ?? NO_FIELDS);
      const roots = this.root.built;
      if (this.options.rootFills) for (const root of roots) root.preset = roots.length === 1 ? FILLS : undefined;
      // A style's problems are reported as being at the last tag visited, so a new one makes them new problems.
      restyles ||= this.styleHasProblems && library.lastVisited !== this.lastVisited;
      this.lastVisited = library.lastVisited;
    }
    library.lastVisited = this.lastVisited;
    this.inMotion = false;
    this.style(this.root, now, builds, restyles);
  }

  private newCascade(viewport: Viewport): Cascade {
    const { properties } = this.library;
    this.styleHasProblems = false;
    return new Cascade({
      properties,
      viewport,
      report: this.reportStyle,
      budget: this.runtime.budget,
      shares: this.options.caches !== false,
    });
  }

  private readonly reportStyle = (problem: Problem): void => {
    this.styleHasProblems = true;
    this.runtime.report(problem);
  };

  private style(element: Element, { viewport, states, time }: Conditions, rebuilt: boolean, everything: boolean): void {
    const { library, reportStyle: report } = this;
    const { cascade } = this.latest;
    const { defaultSheet, usage, motion } = library;
    const matcher = new Matcher({
      defaultSheet,
      viewport,
      states,
      children: "built",
      report,
      budget: this.runtime.budget,
    });
    const animator = new Animator({ cascade, motion, report, keyframes: (name) => library.keyframes(name) });
    const styler = new Styler({
      cascade,
      animator,
      matcher,
      usage,
      states,
      time,
      rebuilt,
      keepsHidden: this.options.keepsHidden ?? false,
      changed: element.parent ? undefined : this.runtime.hooks.changed?.bind(this.runtime.hooks),
    });
    styler.style(element, element.parent?.style.inherited ?? cascade.rootInheritance, everything);
    this.inMotion ||= animator.running;
  }

  private act(actions: readonly (() => void)[]): void {
    const { runtime } = this;
    const wasActing = runtime.acting;
    if (!wasActing) runtime.budget.refill();
    runtime.acting = true;
    try {
      for (const action of actions) action();
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      runtime.report({ message: error.message, at: this.lastVisited });
    } finally {
      runtime.acting = wasActing;
    }
  }
}

function differ(a: States, b: States, bits: number): boolean {
  if (a !== b) for (const [key, state] of a) if (((state ^ (b.get(key) ?? 0)) & bits) !== 0) return true;
  return false;
}
