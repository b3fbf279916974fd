import { type Property, property, type Style, type StyleValue } from "../../layout/index.ts";
import type { Sides } from "../../layout/shapes.ts";

/** A `Style` has no field for these properties, so they are kept among the element's own variables. */
const GRID_ITEM_WIDTH = "--grid-item-width";
const OVERFLOW = "--overflow";

/** The engine sets this property itself, on the parent of each element that states its anchors. */
export const ANCHOR_BASE = "anchor-base";

const SCROLLING = ["auto", "scroll", "hidden"];

/** Padding that remembers what `caption-room` set. A later `padding` replaces it whole, and `padding-left` one side. */
interface RoomyPadding extends Sides {
  readonly room?: Sides;
}

function keep(style: Style, name: string, value: string | number): void {
  style.ownVariables = (style.ownVariables ?? new Map()).set(name, String(value));
}

function numbersIn(value: StyleValue, read: { number(text: string): number }): number[] {
  if (typeof value === "number") return [value];
  return value
    .trim()
    .split(/\s*,\s*|\s+/, 4)
    .map((part) => Number(part) || read.number(part));
}

/** The style properties that only this engine has, or that mean more to it. */
export const PROPERTIES: readonly Property[] = [
  property("pivot", "two fractions of its size: the point that `left` and `top` place", (style, value, read) => {
    const [x = 0, y = x] = numbersIn(value, read);
    style.pivotX = x;
    style.pivotY = y;
  }),
  {
    ...property("scale", "a number that magnifies its padding and its children", (style, value, read) => {
      const scale = read.factor(value);
      style.zoom = scale > 0 ? scale : 1;
      style.zoomsOwnBox = false;
    }),
    early: "zoom",
  },
  property(
    "anchors",
    "the share of its parent's growth that each edge follows, from the left",
    (style, value, read) => {
      const [left = 0, top = 0, right = 0, bottom = 0] = value === "none" ? [] : numbersIn(value, read);
      style.anchors = value === "none" ? undefined : { left, top, right, bottom };
    },
  ),
  {
    ...property(ANCHOR_BASE, "the width and height from which its children's anchors count", (style, value, read) => {
      const [width = 0, height = 0] = numbersIn(value, read).map((length) => read.length(length));
      style.anchorBase = { width, height };
    }),
    outer: true,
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
    const padding: RoomyPadding = { room, ...room };
    style.padding = padding;
  }),
];

/** The width that a resizable grid aims to give each child, or 0 if the element is no such grid. */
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
