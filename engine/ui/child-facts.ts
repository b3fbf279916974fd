import type { Point } from "../../layout/shapes.ts";
import type { Blueprint } from "./blueprint.ts";
import { BoxIndex } from "./box-index.ts";
import type { Traits } from "./traits.ts";

interface Child {
  readonly blueprint: Blueprint;
  readonly traits: Readonly<Traits>;
  readonly holdsUnclipped: boolean;
}

/**
 * What painting and hit tests work out from a widget's children, each when it is first needed. The widget discards it
 * when a descendant changes its order, its clipping or its children. It is generic only so that this file need not
 * import `Widget`.
 */
export class ChildFacts<Widget extends Child> {
  readonly #children: readonly Widget[];
  #stacked: readonly Widget[] | undefined;
  #holdsUnclipped: boolean | undefined;
  /** For each child, whether nothing of it can be hit outside its own box. */
  #confined: readonly boolean[] | undefined;
  #boxes: { readonly layoutCount: number; readonly index: BoxIndex<Widget> } | undefined;

  constructor(children: readonly Widget[]) {
    this.#children = children;
  }

  /** The children from bottom to top. */
  get stacked(): readonly Widget[] {
    this.#stacked ??= this.#children.toSorted((a, b) => a.traits.order - b.traits.order);
    return this.#stacked;
  }

  /** Whether a descendant escapes the clipping of its ancestors. */
  get holdsUnclipped(): boolean {
    this.#holdsUnclipped ??= this.#children.some((child) => child.holdsUnclipped);
    return this.#holdsUnclipped;
  }

  /** The children that may be hit at a point. A new layout can move their boxes, so it needs a new index. */
  near(point: Point, layoutCount: number): readonly Widget[] {
    if (this.#boxes?.layoutCount !== layoutCount) {
      this.#confined ??= this.#children.map(isConfined);
      const confined = this.#confined;
      const boxOf = ({ blueprint }: Widget, index: number) => (confined[index] ? blueprint.box : undefined);
      this.#boxes = { layoutCount, index: new BoxIndex(this.#children, boxOf) };
    }
    return this.#boxes.index.near(point);
  }
}

function isConfined({ blueprint, traits, holdsUnclipped }: Child): boolean {
  return traits.clipChildren && !holdsUnclipped && blueprint.element !== undefined;
}
