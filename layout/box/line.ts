import type { Size } from "../shapes.ts";
import { type Align, type Justify, resolveLength, type Style } from "../style/style.ts";
import type { Measurement } from "../tree/element.ts";
import { f32 } from "../value/numbers.ts";
import { anchorShift } from "./anchors.ts";
import { NEGLIGIBLE, plus } from "./sizing.ts";

/** One child's share of a line, its margins included. */
export interface LineSlot {
  along: number;
  grow: number;
  across: number;
  readonly align: Align;
  /** How far its anchors move it across the line, once it has been aligned. */
  shiftAcross: number;
}

/** A container's children in flow, or one line of a wrapping row. `along` is its length and `across` its thickness. */
export interface Line {
  readonly along: number;
  readonly across: number;
  readonly gap: number;
  readonly justify: Justify;
  readonly slots: readonly LineSlot[];
}

/** Grows, justifies and aligns the slots of a line. */
export interface LinePlacer {
  /** Gives three numbers for each slot: where it starts, its size along the line, and its offset across the line. */
  place(line: Line): ArrayLike<number>;
  /** A placer that remembers its answers names here the one that works them out, for use with the caches off. */
  readonly unremembered?: LinePlacer;
}

/** Whether a slot's offset across its line is 0 whatever its thickness, so that a placer need not know that. */
export function hugsStart({ align }: LineSlot): boolean {
  return align === "start" || align === "stretch";
}

/** What only some engines ask of a line. */
interface LineRules {
  /** The container's growth, if anchored children are to follow it. */
  readonly growth?: Size | undefined;
  readonly shrinksByGrowth?: boolean;
}

const MOST_SHRINK_ROUNDS = 8;

/** Works out the slots as ludic does, leaving to the placer only what flexbox does the same way. */
export function lineOf(
  items: readonly Measurement[],
  container: Style,
  along: number,
  across: number,
  rules: LineRules = {},
): Line {
  const slots = items.map((item) => slotOf(item, container, along, across));
  if (rules.growth) followAnchors(slots, items, container.row, rules.growth);
  let used = 0;
  let growth = 0;
  let hasFactors = false;
  for (let index = 0; index < slots.length; index++) {
    const slot = slots[index] as LineSlot;
    used = f32(used + slot.along);
    growth = f32(growth + slot.grow);
    hasFactors ||= slot.grow !== 0;
  }
  const free = f32(along - f32(used + f32(container.gap * (slots.length - 1))));
  const overflow = free < 0 && rules.shrinksByGrowth ? shareShortfall(slots, items, container.row, -free) : -free;
  if (overflow > 0) shrink(slots, items, container.row, overflow);
  if (hasFactors) fitFactorsToFlexbox(slots, free, growth);
  return { along, across, gap: container.gap, justify: free > 0 && growth <= 0 ? container.justify : "start", slots };
}

/** ludic hands out all the room even when the factors add up to less than 1, and takes some from a negative factor. */
function fitFactorsToFlexbox(slots: readonly LineSlot[], free: number, growth: number): void {
  const boost = free > 0 && growth > 0 ? 2 ** Math.max(Math.ceil(-Math.log2(growth)), 0) : 0;
  for (const slot of slots) {
    if (slot.grow < 0 && boost > 0) slot.along = f32(slot.along + f32(f32(free * slot.grow) / growth));
    slot.grow = Math.max(slot.grow, 0) * boost;
  }
}

function slotOf(
  { element, outerWidth, outerHeight }: Measurement,
  container: Style,
  room: number,
  roomAcross: number,
): LineSlot {
  const { style } = element;
  const { row } = container;
  const align = style.alignSelf ?? container.alignItems;
  const fills = (row ? style.width : style.height).mode === "fill";
  const fillsAcross = align === "stretch" || (row ? style.height : style.width).mode === "fill";
  return {
    along: fills ? 0 : outerSize(style, row, room, row ? outerWidth : outerHeight),
    grow: fills ? Math.max(style.grow, 1) : style.grow,
    across: fillsAcross ? roomAcross : outerSize(style, !row, roomAcross, row ? outerHeight : outerWidth),
    align,
    shiftAcross: 0,
  };
}

/** A percentage size is resolved a second time here, against the container's final size. */
function outerSize({ width, height, margin }: Style, horizontal: boolean, room: number, measured: number): number {
  const size = horizontal ? width : height;
  if (size.mode !== "percent") return measured;
  return plus(
    resolveLength(size, room),
    horizontal ? margin.left : margin.top,
    horizontal ? margin.right : margin.bottom,
  );
}

/** Shrinks the slots of a line that overflows. Unlike in CSS, each round weighs the sizes that the last one left. */
function shrink(slots: readonly LineSlot[], items: readonly Measurement[], row: boolean, overflow: number): void {
  let giving: { readonly slot: LineSlot; readonly factor: number; readonly floor: number; frozen: boolean }[] = [];
  for (let index = 0; index < slots.length; index++) {
    const slot = slots[index] as LineSlot;
    const item = items[index] as Measurement;
    const { kind, style } = item.element;
    const factor = style.shrink ?? (kind === "scroll" || (kind === "box" && !row) ? 1 : 0);
    if (factor > 0) giving.push({ slot, factor, floor: Math.min(floorOf(item, row), slot.along), frozen: false });
  }
  let over = overflow;
  for (let round = 0; round < MOST_SHRINK_ROUNDS && over > NEGLIGIBLE; round++) {
    const total = giving.reduce((sum, { slot, factor }) => f32(sum + f32(factor * slot.along)), 0);
    if (total <= 0) return;
    let taken = 0;
    for (const giver of giving) {
      const { slot, factor, floor } = giver;
      const weight = f32(factor * slot.along);
      if (weight <= 0) continue;
      const size = Math.max(f32(slot.along - f32(f32(over * weight) / total)), floor);
      taken = f32(taken + f32(slot.along - size));
      slot.along = size;
      giver.frozen = size === floor;
    }
    over = f32(over - taken);
    giving = giving.filter(({ frozen }) => !frozen);
  }
}

/** Gives the least size that a slot can shrink to. A fixed size never shrinks, and a row ignores content. */
function floorOf({ element, leastHeight }: Measurement, row: boolean): number {
  const { width, minWidth, minHeight, margin } = element.style;
  if (!row) return plus(Math.max(minHeight, leastHeight), margin.top, margin.bottom);
  return plus(Math.max(minWidth, width.mode === "fixed" ? width.pixels : 0), margin.left, margin.right);
}

/** The line decides where a child is along it. Anchors change whatever else does not already follow the container. */
function followAnchors(slots: readonly LineSlot[], items: readonly Measurement[], row: boolean, growth: Size): void {
  const isOwn = ({ mode }: Style["width"]) => mode === "auto" || mode === "fixed";
  for (const [index, slot] of slots.entries()) {
    const { anchors, width, height } = (items[index] as Measurement).element.style;
    if (!anchors) continue;
    const { x, y, w, h } = anchorShift(anchors, growth);
    if (isOwn(row ? width : height) && slot.grow === 0) slot.along = Math.max(0, f32(slot.along + (row ? w : h)));
    if (!isOwn(row ? height : width) || slot.align === "stretch") continue;
    slot.across = Math.max(0, f32(slot.across + (row ? h : w)));
    if (slot.align === "start") slot.shiftAcross = row ? y : x;
  }
}

/** Takes a shortfall from the children that grow, by the same factors, and returns what they could not give. */
function shareShortfall(
  slots: readonly LineSlot[],
  items: readonly Measurement[],
  row: boolean,
  shortfall: number,
): number {
  const givers = slots.flatMap((slot, index) => {
    if (slot.grow <= 0) return [];
    const { minWidth, minHeight, margin } = (items[index] as Measurement).element.style;
    const least = row ? plus(minWidth, margin.left, margin.right) : plus(minHeight, margin.top, margin.bottom);
    return [{ slot, spare: Math.max(0, slot.along - least) }];
  });
  // The slots that will run out of spare room first come first, so that the others make up for them.
  givers.sort((a, b) => a.spare / a.slot.grow - b.spare / b.slot.grow);
  let [left, factors] = [shortfall, givers.reduce((sum, { slot }) => sum + slot.grow, 0)];
  for (const { slot, spare } of givers) {
    const given = Math.min(spare, (left * slot.grow) / factors);
    slot.along = f32(slot.along - given);
    left -= given;
    factors -= slot.grow;
  }
  return f32(left);
}
