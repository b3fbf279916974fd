import type { Point } from "../../layout/shapes.ts";

/** `right` and `bottom` are exclusive. */
export interface Rect {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** The UI's coordinates, or real pixels of the window's inside. */
export type Space = "canvas" | "client";

export const widthOf = (rect: Rect) => rect.right - rect.left;
export const heightOf = (rect: Rect) => rect.bottom - rect.top;

export function rectAt(left: number, top: number, width: number, height: number): Rect {
  return { left, top, right: left + width, bottom: top + height };
}

export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
}

export function intersection(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function edgesText({ left, top, right, bottom }: Rect): string {
  return `${left},${top},${right},${bottom}`;
}

export function areaText(rect: Rect): string {
  return `${rect.left},${rect.top},${widthOf(rect)},${heightOf(rect)}`;
}
