import type { Library } from "../library.ts";
import { Budget } from "../limits.ts";
import type { TemplateProblem } from "../problem.ts";
import type { StyleRule } from "../sheet/lss.ts";
import type { States } from "../sheet/pseudo-classes.ts";
import type { Inherited, Viewport } from "../style/style.ts";
import type { Element } from "../tree/element.ts";
import { Animator } from "./animator.ts";
import { Cascade } from "./cascade.ts";
import { KeyIndex } from "./key-index.ts";
import { Matcher } from "./matcher.ts";
import { Styler, type StylingPass } from "./styler.ts";

export interface StylingOptions extends Pick<StylingPass, "keepsHidden" | "changed"> {
  readonly library: Library;
  readonly budget: Budget;
  readonly viewport: Viewport;
  readonly shares: boolean;
}

interface StyleConditions {
  readonly states: States;
  readonly time: number;
}

/** The styles of one screen for as long as its viewport and its stylesheets stay the same. */
export class Styling {
  readonly #cascade: Cascade;
  #last: StyleConditions | undefined;
  #index: KeyIndex | undefined;
  #inMotion = false;
  #hasProblems = false;
  readonly #options: StylingOptions;

  constructor(options: StylingOptions) {
    this.#options = options;
    const { library, viewport, budget, shares } = options;
    this.#cascade = new Cascade({ properties: library.properties, viewport, report: this.#report, budget, shares });
  }

  /** Whether these states or this time would change a style. */
  isOutdated({ states, time }: StyleConditions): boolean {
    const last = this.#last;
    if (!last || time < last.time || (this.#inMotion && time !== last.time)) return true;
    return this.#keysInNewStates(last.states, states).length > 0;
  }

  /**
   * With `repeatsProblems`, every mistake is reported again, and not only those of the elements that changed.
   * Gives whether the tree has a new shape.
   */
  update(root: Element, now: StyleConditions, rebuilt: boolean, repeatsProblems: boolean): boolean {
    const everything = !this.#last || (repeatsProblems && this.#hasProblems);
    for (const key of this.#last ? this.#keysInNewStates(this.#last.states, now.states) : []) {
      this.#index ??= new KeyIndex(root);
      this.#index.markPending(key);
    }
    this.#last = now;
    this.#inMotion = false;
    const { sawNewChildren, sawNewShape } = this.#style(root, this.#cascade.rootInheritance, now, rebuilt, everything);
    if (sawNewChildren) this.#index = undefined;
    return sawNewShape;
  }

  /** Styles a new element that has a parent but is not among its children. */
  styleDetached(element: Element, holder: Element, now: StyleConditions, plainText: boolean): void {
    const { inherited } = holder.style;
    this.#style(element, plainText ? this.#cascade.withPlainText(inherited) : inherited, now, true, true);
  }

  #style(
    element: Element,
    inherited: Inherited,
    { states, time }: StyleConditions,
    rebuilt: boolean,
    everything: boolean,
  ): Styler {
    const cascade = this.#cascade;
    const report = this.#report;
    const { library, viewport, budget, keepsHidden, changed } = this.#options;
    const { defaultSheet, usage, motion } = library;
    const matcher = new Matcher({ defaultSheet, viewport, states, children: "built", report, budget });
    const animator = new Animator({ cascade, motion, report, keyframes: (name) => library.keyframes(name) });
    const styler = new Styler({
      cascade,
      animator,
      matcher,
      usage,
      states,
      time,
      rebuilt,
      keepsHidden,
      changed: element.parent ? undefined : changed,
    });
    styler.style(element, inherited, everything);
    this.#inMotion ||= animator.running;
    return styler;
  }

  /** Only the states that some selector reads count. */
  #keysInNewStates(before: States, now: States): string[] {
    const keys: string[] = [];
    if (before === now) return keys;
    const { states: read } = this.#options.library.usage;
    for (const [key, state] of now) if ((state ^ (before.get(key) ?? 0)) & read) keys.push(key);
    for (const [key, state] of before) if (state & read && !now.has(key)) keys.push(key);
    return keys;
  }

  readonly #report = (problem: TemplateProblem): void => {
    this.#hasProblems = true;
    this.#options.library.options.report(problem);
  };
}

/** The rules that match an element of a finished tree, in the order the cascade applies them. */
export function matchingRules(
  { defaultSheet }: Library,
  element: Element,
  viewport: Viewport,
  states: States,
): StyleRule[] {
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
