import { checkCount, MAX_ELEMENTS } from "../limits.ts";
import type { Element } from "./element.ts";

/** The elements that have been built and are waiting for their parent to be finished. */
export class ElementStack {
  /** Lowering the size drops the elements above it. */
  size = 0;
  readonly #elements: Element[] = [];
  /** How many elements the build has made so far. */
  total = 0;

  push(element: Element): void {
    this.count();
    // A deep element has a long key, which takes its full length in memory once anything looks it up.
    element.scope.owner.budget.spend(element.key.length);
    this.#elements[this.size++] = element;
  }

  /** Counts elements towards the frame's limit. */
  count(amount = 1): void {
    this.total += amount;
    checkCount(this.total, MAX_ELEMENTS, "elements in a frame");
  }

  at(index: number): Element | undefined {
    return index < this.size ? this.#elements[index] : undefined;
  }

  from(start: number): Element[] {
    return this.#elements.slice(start, this.size);
  }

  /** Makes the elements from `start` up the parent's children. The parent keeps its array if they are the same. */
  giveTo(parent: Element, start: number): void {
    const { built } = parent;
    let same = built.length === this.size - start;
    for (let index = 0; same && index < built.length; index++) same = built[index] === this.#elements[start + index];
    if (!same) {
      parent.built = this.from(start);
      for (let index = 0; index < parent.built.length; index++) {
        const child = parent.built[index] as Element;
        child.parent = parent;
        child.index = index;
      }
    }
    this.size = start;
  }
}
