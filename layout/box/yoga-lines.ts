import {
  Align,
  type Config,
  Direction,
  Edge,
  Errata,
  FlexDirection,
  Gutter,
  Justify,
  type Node,
  type Yoga,
} from "yoga-layout/load";
import { hugsStart, type Line, type LinePlacer, type LineSlot } from "./line.ts";

const JUSTIFY = {
  start: Justify.FlexStart,
  center: Justify.Center,
  end: Justify.FlexEnd,
  "space-between": Justify.SpaceBetween,
  "space-around": Justify.SpaceAround,
  "space-evenly": Justify.SpaceEvenly,
};
/** A stretched slot already has the line's whole thickness, so Yoga need not stretch it. */
const ALIGN = { start: Align.FlexStart, stretch: Align.FlexStart, center: Align.Center, end: Align.FlexEnd };

/** Yoga's nodes are never collected, so the pool has a ceiling. The longest line is kept even above it. */
const MAX_POOLED_LEAVES = 30_000;

/** A pooled Yoga node with the values it was last given. Comparing with them is cheaper than calling into Yoga. */
interface Leaf {
  readonly node: Node;
  basis: number;
  grow: number;
  height: number;
  align: Align;
  marginRight: number;
  marginBottom: number;
}

interface PooledLine {
  readonly node: Node;
  readonly leaves: readonly Leaf[];
}

/**
 * Places each line as one Yoga row of plain leaves. A Yoga tree that mirrored the styles would place most screens
 * differently from ludic, and takes exponential time on deep ones.
 */
export class YogaLines implements LinePlacer {
  readonly #config: Config;
  /** The pooled lines, by their number of leaves. */
  readonly #pool = new Map<number, PooledLine>();
  #pooledLeaves = 0;
  readonly #yoga: Yoga;

  constructor(yoga: Yoga) {
    this.#yoga = yoga;
    this.#config = yoga.Config.create();
    this.#config.setPointScaleFactor(0);
    this.#config.setUseWebDefaults(false);
    this.#config.setErrata(Errata.None);
  }

  place(line: Line): number[] {
    const { slots } = line;
    const { node, leaves } = this.#pool.get(slots.length) ?? this.#create(slots.length);
    node.setWidth(Math.max(line.along, 0));
    node.setHeight(Math.max(line.across, 0));
    node.setGap(Gutter.Column, Math.max(line.gap, 0));
    node.setJustifyContent(JUSTIFY[line.justify]);
    for (let index = 0; index < slots.length; index++)
      configure(leaves[index] as Leaf, slots[index] as LineSlot, line, index === slots.length - 1);
    node.calculateLayout(undefined, undefined, Direction.LTR);

    const placed: number[] = [];
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index] as LineSlot;
      const leaf = (leaves[index] as Leaf).node;
      const size = slot.grow === 0 ? slot.along : Math.fround(leaf.getComputedWidth() + Math.min(slot.along, 0));
      placed.push(leaf.getComputedLeft(), size, hugsStart(slot) ? 0 : leaf.getComputedTop());
    }
    return placed;
  }

  #create(count: number): PooledLine {
    if (this.#pooledLeaves > MAX_POOLED_LEAVES) this.#empty();
    const node = this.#yoga.Node.create(this.#config);
    node.setFlexDirection(FlexDirection.Row);
    const leaves = Array.from({ length: count }, (_, index): Leaf => {
      const leaf = this.#yoga.Node.create(this.#config);
      node.insertChild(leaf, index);
      return { node: leaf, basis: -1, grow: 0, height: -1, align: Align.Auto, marginRight: 0, marginBottom: 0 };
    });
    this.#pooledLeaves += count + 1;
    this.#pool.set(count, { node, leaves });
    return { node, leaves };
  }

  #empty(): void {
    for (const { node, leaves } of this.#pool.values()) {
      // The line is freed first, because freeing a leaf that still has a parent searches all its siblings.
      node.free();
      for (const leaf of leaves) leaf.node.free();
    }
    this.#pool.clear();
    this.#pooledLeaves = 0;
  }
}

/** Yoga refuses negative sizes and gaps, so two margins carry them. Both are 0 in ordinary layouts. */
function configure(leaf: Leaf, slot: LineSlot, line: Line, isLast: boolean): void {
  const { node } = leaf;
  const basis = Math.max(slot.along, 0);
  const height = Math.max(slot.across, 0);
  const align = ALIGN[slot.align];
  const marginRight = Math.min(slot.along, 0) + (isLast ? -Math.min(line.along, 0) : Math.min(line.gap, 0));
  const marginBottom = Math.min(slot.across, 0) - Math.min(line.across, 0);
  if (basis !== leaf.basis) node.setFlexBasis(basis);
  // Yoga reuses an unchanged leaf's old size if it is within 0.0001, so a growing leaf is always marked as changed.
  if (leaf.grow !== 0) node.setFlexGrow(0);
  if (slot.grow !== 0) node.setFlexGrow(slot.grow);
  if (height !== leaf.height) node.setHeight(height);
  if (align !== leaf.align) node.setAlignSelf(align);
  if (marginRight !== leaf.marginRight) node.setMargin(Edge.Right, marginRight);
  if (marginBottom !== leaf.marginBottom) node.setMargin(Edge.Bottom, marginBottom);
  leaf.basis = basis;
  leaf.grow = slot.grow;
  leaf.height = height;
  leaf.align = align;
  leaf.marginRight = marginRight;
  leaf.marginBottom = marginBottom;
}
