import type { Rect, Size } from "../layout/shapes.ts";
import type { DrawOp } from "./draw-op.ts";

/** The longest side of a picture that we make or decode. The canvas itself accepts any number. */
export const MAX_SIDE_PIXELS = 16_384;

/** A draw list and the pixels it is to cover. */
export interface Picture {
  readonly ops: readonly DrawOp[];
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** Pixels to one unit of the draw list. */
  readonly scaleX: number;
  readonly scaleY: number;
  /** 0xrrggbb, opaque. */
  readonly background: number;
  /** If this is smaller than the picture, only so many pixels are painted, and each is then enlarged to a block. */
  readonly renderSize?: Size;
  /** Whether a block blends into the next, where the picture is a whole number of times its render size. */
  readonly blendsEnlarged?: boolean;
}

/** Turns pictures into pixels. It is an adapter, so that the cores never load a canvas themselves. */
export interface Raster {
  /** The colour at a pixel, as unsigned 0xaarrggbb. */
  pixel(picture: Picture, x: number, y: number): number;
  /** Encodes the whole picture, or a region of whole pixels inside it. */
  png(picture: Picture, region?: Rect): Uint8Array;
}
