import type { Element } from "../tree/element.ts";

/** Finds the elements of one tree by key, so that a change of state need not walk it. Keys may repeat. */
export class KeyIndex {
  readonly #elements = new Map<string, Element[]>();

  constructor(root: Element) {
    this.#add(root);
  }

  /** Makes the next styling pass visit the elements that have this key. */
  markPending(key: string): void {
    for (const element of this.#elements.get(key) ?? []) {
      for (let marked: Element | undefined = element; marked; marked = marked.parent) marked.pending = true;
    }
  }

  #add(element: Element): void {
    const same = this.#elements.get(element.key);
    if (same) same.push(element);
    else this.#elements.set(element.key, [element]);
    for (const child of element.built) if (child.tag !== "") this.#add(child);
  }
}
