import { type Property, property, type Style } from "../../layout/index.ts";
import type { Sides } from "../../layout/shapes.ts";

/** A style has no field for these, so they are kept among the element's own variables. */
const GRID_ITEM_WIDTH = "--grid-item-width";
const OVERFLOW = "--overflow";

const SCROLLING = ["auto", "scroll", "hidden"];

/** Padding that `caption-room` set. A later `padding` replaces the mark too, and a later `padding-left` only its side. */
interface RoomyPadding extends Sides {
  readonly room?: Sides;
}

function keep(style: Style, name: string, value: string | number): void {
  style.ownVariables = (style.ownVariables ?? new Map()).set(name, String(value));
}

/** The style properties that only this engine has, or that mean more to it. */
export const PROPERTIES: readonly Property[] = [
  property("pivot", "two fractions of its size: the point that `left` and `top` place", (style, value, read) => {
    const [x = 0, y = x] = typeof value === "number" ? [value] : value.split(/\s*,\s*|\s+/);
    style.pivotX = typeof x === "number" ? x : Number(x) || read.number(x);
    style.pivotY = typeof y === "number" ? y : Number(y) || read.number(y);
  }),
  {
    ...property("scale", "a number that magnifies its padding and its children", (style, value, read) => {
      const scale = read.factor(value);
      style.zoom = scale > 0 ? scale : 1;
      style.zoomsOwnBox = false;
    }),
    early: "zoom",
  },
  property("grid-item-width", "the width that a grid aims to give each child", (style, value, read) => {
    keep(style, GRID_ITEM_WIDTH, read.number(value));
    style.row = style.wrap = true;
  }),
  property("overflow-y overflow", "`auto` and `scroll` make a scrollable; `hidden` only clips", (style, value) => {
    keep(style, OVERFLOW, value);
    style.scrolls = SCROLLING.includes(String(value));
  }),
  property("caption-room", "as `padding`, but it stays part of the client area", (style, value, read) => {
    const room = read.sides(value);
    const padding: RoomyPadding = { ...room, room };
    style.padding = padding;
  }),
];

/** 0 unless the element is a resizable grid. */
export function gridItemWidth({ ownVariables }: Style): number {
  return Math.max(0, Number(ownVariables?.get(GRID_ITEM_WIDTH) ?? 0));
}

export function onlyClips({ ownVariables }: Style): boolean {
  return ownVariables?.get(OVERFLOW) === "hidden";
}

/** The padding that the engine knows of: a widget has none until its app gives it some. */
export function statedPadding(style: Style): Sides {
  const padding: RoomyPadding = style.padding;
  const { room } = padding;
  if (!room) return padding;
  const stated = (side: keyof Sides) => (padding[side] === room[side] ? 0 : padding[side]);
  return { left: stated("left"), top: stated("top"), right: stated("right"), bottom: stated("bottom") };
}
