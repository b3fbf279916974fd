import type { Rect, Sides, Size } from "../shapes.ts";
import type { Element } from "../tree/element.ts";
import { f32 } from "../value/numbers.ts";

/** How much larger a box is than the size from which its children's anchors count. */
export function growthOf({ w, h, style: { anchorBase } }: Element): Size | undefined {
  return anchorBase && { width: w - anchorBase.width, height: h - anchorBase.height };
}

/** What a parent's growth adds to the position and to the size of a child with these anchors. */
export function anchorShift({ left, top, right, bottom }: Sides, { width, height }: Size): Rect {
  return {
    x: f32(width * left),
    y: f32(height * top),
    w: f32(width * (right - left)),
    h: f32(height * (bottom - top)),
  };
}
