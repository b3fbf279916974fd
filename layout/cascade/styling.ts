import type { States } from "../sheet/pseudo-classes.ts";
import type { Element } from "../tree/element.ts";
import { Cascade } from "./cascade.ts";
import type { StyleContext } from "./context.ts";
import { KeyIndex } from "./key-index.ts";
import { Styler, type StylingPass } from "./styler.ts";

type StyleConditions = Pick<StylingPass, "states" | "time">;

/** The styles of one screen for as long as its viewport and its stylesheets stay the same. */
export class Styling {
  readonly #context: StyleContext;
  readonly #cascade: Cascade;
  #last: StyleConditions | undefined;
  #index: KeyIndex | undefined;
  #inMotion = false;
  #hasProblems = false;
  #restylesAll = true;

  constructor(context: StyleContext, shares: boolean) {
    const report: StyleContext["report"] = (problem) => {
      this.#hasProblems = true;
      context.report(problem);
    };
    this.#context = { ...context, report };
    this.#cascade = new Cascade(this.#context, shares);
  }

  /** Whether these states or this time would change a style. */
  isOutdated({ states, time }: StyleConditions): boolean {
    const last = this.#last;
    if (!last || time < last.time || (this.#inMotion && time !== last.time)) return true;
    return this.#keysInNewStates(last.states, states).length > 0;
  }

  /** Makes the next update report every mistake again, and not only those of the elements that have changed. */
  repeatProblems(): void {
    this.#restylesAll ||= this.#hasProblems;
  }

  /** Styles what has changed, and gives whether the tree has a new shape. */
  update(root: Element, pass: StylingPass): boolean {
    for (const key of this.#last ? this.#keysInNewStates(this.#last.states, pass.states) : []) {
      this.#index ??= new KeyIndex(root);
      this.#index.markPending(key);
    }
    this.#last = pass;
    const styler = new Styler(this.#context, this.#cascade, pass);
    styler.style(root, this.#cascade.rootInheritance, this.#restylesAll);
    this.#restylesAll = false;
    this.#inMotion = styler.animator.running;
    if (styler.sawNewChildren) this.#index = undefined;
    return styler.sawNewShape;
  }

  /** Styles a new element that has `holder` as its parent, but is not among its children. */
  styleDetached(element: Element, holder: Element, pass: StylingPass, plainText: boolean): void {
    const { inherited } = holder.style;
    const styler = new Styler(this.#context, this.#cascade, pass);
    styler.style(element, plainText ? this.#cascade.withPlainText(inherited) : inherited, true);
    this.#inMotion ||= styler.animator.running;
  }

  /** Only the states that some selector reads count. */
  #keysInNewStates(before: States, now: States): string[] {
    const keys: string[] = [];
    if (before === now) return keys;
    const { states: read } = this.#context.library.usage;
    for (const [key, state] of now) if ((state ^ (before.get(key) ?? 0)) & read) keys.push(key);
    for (const [key, state] of before) if (state & read && !now.has(key)) keys.push(key);
    return keys;
  }
}
