export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A rectangle by its top left corner and its size. The size is `w` and `h`, as on both wires. */
export interface Rect extends Point {
  readonly w: number;
  readonly h: number;
}

/** A rectangle by the coordinates of its edges. `right` and `bottom` lie just outside it. */
export interface Edges {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** One value for each side of a box, such as the thicknesses of its padding. */
export type Sides<Side = number> = { readonly [Name in keyof Edges]: Side };

export const widthOf = (rect: Edges) => rect.right - rect.left;
export const heightOf = (rect: Edges) => rect.bottom - rect.top;

export function rectOf(edges: Edges): Rect {
  return { x: edges.left, y: edges.top, w: widthOf(edges), h: heightOf(edges) };
}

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
