/** The draw list's vocabulary: one operation for each kind of ui-preview draw line. Units are screen pixels. */

import type { Rect } from "../layout/shapes.ts";

/** `rgb` is 0xrrggbb, not premultiplied. For a picture it is a tint. `alpha` is not clamped. */
export interface Ink {
  readonly rgb: number;
  readonly alpha: number;
}

export interface RectOp extends Rect, Ink {
  readonly kind: "rect";
}

export interface RoundOp extends Rect, Ink {
  readonly kind: "round";
  readonly radius: number;
}

/** A rounded frame `width` thick, inside the area. */
export interface RingOp extends Rect, Ink {
  readonly kind: "ring";
  readonly radius: number;
  readonly width: number;
}

/** One line of text. `x`, `y` is the top left of its line box and `width` what it measured. */
export interface TextOp extends Ink {
  readonly kind: "text";
  readonly x: number;
  readonly y: number;
  readonly size: number;
  readonly width: number;
  readonly text: string;
}

/** A picture file, or with `cell` a cell of the atlas that `source` names. `u0` to `v1` are fractions of the picture. */
export interface ImageOp extends Rect, Ink {
  readonly kind: "image";
  readonly source: string;
  readonly cell: number | undefined;
  readonly u0: number;
  readonly v0: number;
  readonly u1: number;
  readonly v1: number;
}

export type Cuts = readonly [number, number, number, number];

/** A picture cut `slice` source pixels in from each edge, drawn into the given columns and rows. */
export interface NineOp extends Rect, Ink {
  readonly kind: "nine";
  readonly source: string;
  readonly slice: number;
  readonly corner: number;
  readonly columns: Cuts;
  readonly rows: Cuts;
}

/** Replaces the clip in force; clips do not nest. */
export interface ClipOp extends Rect {
  readonly kind: "clip";
}

export interface UnclipOp {
  readonly kind: "unclip";
}

export interface NativeOp extends Rect {
  readonly kind: "native";
  readonly tag: string;
}

/** A draw line of a kind that the protocol does not have, such as a plug-in's. `name` is its first word. */
export interface ForeignOp {
  readonly kind: "foreign";
  readonly name: string;
  readonly line: string;
}

export type ProtocolOp = RectOp | RoundOp | RingOp | TextOp | ImageOp | NineOp | ClipOp | UnclipOp | NativeOp;

/** An operation is never changed, and usually stays the same object from frame to frame while its element does. */
export type DrawOp = ProtocolOp | ForeignOp;
