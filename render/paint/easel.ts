import type { Canvas, Image, SKRSContext2D } from "@napi-rs/canvas";
import type { Edges, Size } from "../../layout/shapes.ts";
import type { ImageOp, Ink, NineOp } from "../draw-op.ts";
import type { Scale } from "./pixels.ts";

/** What a draw operation's `source` names: a picture file, or an atlas. */
export type PictureKind = "path" | "atlas";

export const kindOf = (op: ImageOp | NineOp): PictureKind =>
  op.kind === "image" && op.cell !== undefined ? "atlas" : "path";

/** The pictures that draw operations name. Both methods give nothing for a picture that cannot be read. */
export interface Pictures {
  size(source: string, kind: PictureKind): Size | undefined;
  /**
   * A part of a picture as a bitmap of its own, so that stretching it does not blend its edges with what lies beyond.
   * The bitmap may have fewer pixels than the part, but no fewer than `target` needs. It is valid until the next call.
   */
  bitmap(source: string, kind: PictureKind, part: Edges, target: Size): Canvas | undefined;
}

/** A font that the canvas knows by its family name. */
export interface Typeface {
  readonly family: string;
  /** How far a code point moves the pen, in ems. */
  advance(codePoint: number): number;
  /** Whether a code point has a glyph of its own. */
  covers(codePoint: number): boolean;
}

/** A game's baked font: a sheet of glyphs in square cells, row by row, with the fields of its `font.json`. */
export interface GameFont {
  readonly sheet: Image;
  readonly adv: readonly number[];
  readonly cols: number;
  /** A cell's side, and the size of an em, in pixels of the sheet. */
  readonly cell: number;
  readonly em: number;
  /** Ems from a cell's left edge to the pen, and from the baseline down to the cell's bottom edge. */
  readonly pad_x: number;
  readonly base_y: number;
  glyphOf(codePoint: number): number;
}

/** Paints one kind of foreign draw line. The context's unit is the draw list's. */
export type ForeignPainter = (context: SKRSContext2D, line: string) => void;

/** By the first word of their lines. */
export type Painters = ReadonlyMap<string, ForeignPainter>;

/** What a painter is handed. The context's unit is one pixel, and it is already clipped to `clip`. */
export interface Easel extends Scale {
  readonly context: SKRSContext2D;
  readonly clip: Edges;
  /** A spare canvas, which a painter may resize and draw on. */
  readonly scratch: Canvas;
  readonly pictures: Pictures;
  readonly typeface: Typeface;
  /** If there is one, text is drawn from it rather than in the typeface. */
  readonly gameFont?: GameFont | undefined;
  /** A foreign line that has no painter is left out. */
  readonly painters?: Painters | undefined;
}

/** A 0xrrggbb colour as the canvas takes it. */
export function cssColor(rgb: number): string {
  return `#${(rgb & 0xffffff).toString(16).padStart(6, "0")}`;
}

export function setFill(context: SKRSContext2D, { rgb, alpha }: Ink): void {
  context.fillStyle = cssColor(rgb);
  context.globalAlpha = Math.min(alpha, 1);
}
