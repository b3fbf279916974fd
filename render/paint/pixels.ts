import type { Edges, Rect, Size } from "../../layout/shapes.ts";

/** Pixels to one unit of the draw list. */
export interface Scale {
  readonly scaleX: number;
  readonly scaleY: number;
}

/** Moves each edge to the nearest pixel, as a GPU does, so that neighbours have no seam. A hairline keeps one pixel. */
export function snap({ x, y, w, h }: Rect, { scaleX, scaleY }: Scale): Edges {
  const left = Math.round(x * scaleX);
  const top = Math.round(y * scaleY);
  return {
    left,
    top,
    right: w > 0 ? Math.max(left + 1, Math.round((x + w) * scaleX)) : left,
    bottom: h > 0 ? Math.max(top + 1, Math.round((y + h) * scaleY)) : top,
  };
}

/** A rectangle with an edge that is not a number is empty too. */
export function isEmpty(box: Edges): boolean {
  return !(box.right > box.left && box.bottom > box.top);
}

export function sameEdges(a: Edges, b: Edges): boolean {
  return a === b || (a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom);
}

/** The four arguments that the canvas's rectangle calls take. */
export function xywh(box: Edges): [number, number, number, number] {
  return [box.left, box.top, box.right - box.left, box.bottom - box.top];
}

export function sizeOf({ left, top, right, bottom }: Edges): Size {
  return { width: right - left, height: bottom - top };
}
