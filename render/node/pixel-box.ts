import type { Area } from "../draw-op.ts";

/** Whole pixels of the picture. `right` and `bottom` are exclusive. */
export interface PixelBox {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Scale {
  readonly scaleX: number;
  readonly scaleY: number;
}

/** Edges go to the nearest pixel, as on a GPU, so that neighbours meet with no seam. A hairline keeps one pixel. */
export function snap({ x, y, w, h }: Area, { scaleX, scaleY }: Scale): PixelBox {
  const left = Math.round(x * scaleX);
  const top = Math.round(y * scaleY);
  return {
    left,
    top,
    right: w > 0 ? Math.max(left + 1, Math.round((x + w) * scaleX)) : left,
    bottom: h > 0 ? Math.max(top + 1, Math.round((y + h) * scaleY)) : top,
  };
}

export function intersect(a: PixelBox, b: PixelBox): PixelBox {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** A box with an edge that is not a number is empty too. */
export function isEmpty(box: PixelBox): boolean {
  return !(box.right > box.left && box.bottom > box.top);
}

export function sameBox(a: PixelBox, b: PixelBox): boolean {
  return a === b || (a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom);
}

/** The four arguments that the canvas's rectangle calls take. */
export function xywh(box: PixelBox): [number, number, number, number] {
  return [box.left, box.top, box.right - box.left, box.bottom - box.top];
}
