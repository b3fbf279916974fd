import type { Edges, Point } from "../../layout/shapes.ts";

/** The UI's coordinates, or real pixels of the window's inside. */
export type Space = "canvas" | "client";

export const widthOf = (rect: Edges) => rect.right - rect.left;
export const heightOf = (rect: Edges) => rect.bottom - rect.top;

export function rectAt(left: number, top: number, width: number, height: number): Edges {
  return { left, top, right: left + width, bottom: top + height };
}

export function contains(rect: Edges, { x, y }: Point): boolean {
  return x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
}

export function intersection(a: Edges, b: Edges): Edges {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function edgesText({ left, top, right, bottom }: Edges): string {
  return `${left},${top},${right},${bottom}`;
}

export function areaText(rect: Edges): string {
  return `${rect.left},${rect.top},${widthOf(rect)},${heightOf(rect)}`;
}
