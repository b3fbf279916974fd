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
