import type { Edges, Point, Rect, Size } from "../../layout/shapes.ts";
import type { Widget } from "./widget.ts";

const snap = (value: number) => Math.floor(value + 0.5);

/** Drops the noise of 32-bit layout arithmetic, which would otherwise be printed as `-0`. */
const tidy = (value: number) => Math.round(value * 4096) / 4096 + 0;

/** A box, scrolled up and rounded to whole pixels. As in the real engine, only its final edges are rounded. */
export function snapped({ x, y, w, h }: Rect, scrolled: number): Edges {
  return { left: snap(x), top: snap(y - scrolled), right: snap(x + w), bottom: snap(y + h - scrolled) };
}

/** The part of a widget's box that lies inside its padding, before any scrolling. */
export function clientBox({ blueprint: { box, padding } }: Widget): Rect {
  const { left, top, right, bottom } = padding;
  return {
    x: box.x + left,
    y: box.y + top,
    w: Math.max(0, box.w - left - right),
    h: Math.max(0, box.h - top - bottom),
  };
}

/** How far up a child is shifted, given its parent's shift. A built-in part, such as the scroll bar, stays put. */
export function scrolledWithin(parent: Widget, child: Widget, parentScrolled: number): number {
  return child.blueprint.element ? parentScrolled + parent.scrollY : parentScrolled;
}

export function scrolledBy(widget: Widget): number {
  return widget.parent ? scrolledWithin(widget.parent, widget, scrolledBy(widget.parent)) : 0;
}

export function globalRect(widget: Widget): Edges {
  return snapped(widget.blueprint.box, scrolledBy(widget));
}

export function middleOf(widget: Widget): Point {
  const { left, top, right, bottom } = globalRect(widget);
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

export function clientRect(widget: Widget): Edges {
  return snapped(clientBox(widget), scrolledBy(widget));
}

/** Where a widget that draws its own text puts it. */
export function contentRect(widget: Widget): Edges {
  return snapped(widget.blueprint.content, scrolledBy(widget));
}

/** The widget's size in its parent's units. */
export function sizeOf({ blueprint: { box }, outerScale }: Widget): Size {
  return { width: tidy(box.w / outerScale), height: tidy(box.h / outerScale) };
}

/** The size of the client area in the widget's own units. */
export function clientSizeOf(widget: Widget): Size {
  const { w, h } = clientBox(widget);
  const scale = widget.innerScale;
  return { width: tidy(w / scale), height: tidy(h / scale) };
}

/** Where the pivot is, in the parent's client coordinates. */
export function positionOf(widget: Widget): Point {
  const { blueprint, parent, outerScale, traits } = widget;
  const { x, y, w, h } = blueprint.box;
  const origin = parent ? clientBox(parent) : { x: 0, y: 0 };
  return {
    x: tidy((x + w * traits.pivot.x - origin.x) / outerScale),
    y: tidy((y + h * traits.pivot.y - origin.y) / outerScale),
  };
}
