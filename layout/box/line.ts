import { type Align, type Justify, resolveLength, type Style } from "../style/style.ts";
import type { Measurement } from "../tree/element.ts";
import { f32 } from "../value/numbers.ts";
import { NEGLIGIBLE, plus } from "./sizing.ts";

/** One child's share of a line, its margins included. */
export interface LineSlot {
  along: number;
  grow: number;
  readonly across: number;
  readonly align: Align;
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
}

const MOST_SHRINK_ROUNDS = 8;

/** Works out the slots as ludic does, leaving to the placer only what flexbox does the same way. */
export function lineOf(items: readonly Measurement[], container: Style, along: number, across: number): Line {
  const slots = items.map((item) => slotOf(item, container, along, across));
  let used = 0;
  let growth = 0;
  for (const slot of slots) {
    used = f32(used + slot.along);
    growth = f32(growth + slot.grow);
  }
  const free = f32(along - f32(used + f32(container.gap * (slots.length - 1))));
  if (free < 0) shrink(slots, items, container.row, -free);
  if (slots.some(({ grow }) => grow !== 0)) fitFactorsToFlexbox(slots, free, growth);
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
  let giving = slots.flatMap((slot, index) => {
    const item = items[index] as Measurement;
    const { kind, style } = item.element;
    const factor = style.shrink ?? (kind === "scroll" || (kind === "box" && !row) ? 1 : 0);
    return factor > 0 ? [{ slot, factor, floor: Math.min(floorOf(item, row), slot.along), frozen: false }] : [];
  });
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
