import Flatbush from "flatbush";
import type { Point, Rect } from "../../layout/shapes.ts";

/** Building the tree costs as much as several searches without it, and a click that changes the layout makes only a few. */
const SEARCHES_BEFORE_BUILDING = 8;
/** Fewer boxes than this are always searched one by one. */
const FEWEST_IN_A_TREE = 32;

/** Finds which of some boxes may hold a point, for as long as none of them moves. */
export class BoxIndex<Item> {
  readonly #items: readonly Item[];
  readonly #boxOf: (item: Item, index: number) => Rect | undefined;
  #searches = 0;
  #tree: Flatbush | undefined;
  /** The positions in the list of the items that have no box, and so may be anywhere. */
  readonly #unbounded: number[] = [];

  constructor(items: readonly Item[], boxOf: (item: Item, index: number) => Rect | undefined) {
    this.#items = items;
    this.#boxOf = boxOf;
  }

  /** The items within a pixel of the point, which allows for rounding, in their own order. It may give others too. */
  near({ x, y }: Point): readonly Item[] {
    if (this.#items.length < FEWEST_IN_A_TREE || ++this.#searches <= SEARCHES_BEFORE_BUILDING) {
      return this.#items.filter((item, index) => {
        const box = this.#boxOf(item, index);
        return !box || !(x + 1 < box.x || y + 1 < box.y || x - 1 > box.x + box.w || y - 1 > box.y + box.h);
      });
    }
    this.#tree ??= this.#build();
    const found = new Set([...this.#tree.search(x - 1, y - 1, x + 1, y + 1), ...this.#unbounded]);
    return [...found].sort((a, b) => a - b).map((index) => this.#items[index] as Item);
  }

  #build(): Flatbush {
    const tree = new Flatbush(this.#items.length);
    for (const [index, item] of this.#items.entries()) {
      const box = this.#boxOf(item, index);
      const { x, y, w, h } = box ?? { x: 0, y: 0, w: 0, h: 0 };
      tree.add(x, y, x + Math.max(0, w), y + Math.max(0, h));
      if (!box) this.#unbounded.push(index);
    }
    tree.finish();
    return tree;
  }
}
