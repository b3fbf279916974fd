import { inflateSync } from "node:zlib";
import type { Canvas } from "@napi-rs/canvas";
import type { Edges } from "../../layout/shapes.ts";
import { xywh } from "../paint/pixels.ts";
import { canvasPackage } from "./canvas-package.ts";
import { compressedPixelsOf } from "./png.ts";

/** How much the canvas may hand out before the event loop turns: as raw pixels, and then in all. */
const CEILINGS = { rawBytes: 96 * 1024 * 1024, allBytes: 160 * 1024 * 1024 };

/**
 * Reads a canvas's pixels. Node frees a native module's buffers only when the event loop turns, so a synchronous loop
 * of screenshots would keep every one. Past a ceiling, the pixels are therefore fetched as a PNG, which is smaller, and
 * past another as a PNG in a string, which is collected as usual. Each way gives the same pixels, more slowly.
 */
export class PixelReader {
  readonly #canvas: Canvas;
  readonly #scratch: Canvas;
  readonly #ceilings: typeof CEILINGS;
  #heldBytes = 0;

  constructor(canvas: Canvas, scratch: Canvas, ceilings = CEILINGS) {
    this.#canvas = canvas;
    this.#scratch = scratch;
    this.#ceilings = ceilings;
  }

  /** Four bytes for each pixel, row by row: red, green, blue and alpha. */
  read(region: Edges): Uint8Array {
    const [left, top, width, height] = xywh(region);
    if (this.#heldBytes < this.#ceilings.rawBytes) {
      const { data } = this.#canvas.getContext("2d").getImageData(left, top, width, height);
      return this.#hold(new Uint8Array(data.buffer, data.byteOffset, data.length));
    }
    const scratch = Object.assign(this.#scratch, { width, height });
    scratch.getContext("2d").drawImage(this.#canvas, -left, -top);
    const png =
      this.#heldBytes < this.#ceilings.allBytes
        ? this.#hold(scratch.encodeSync("png", { compressionLevel: 1, filters: canvasPackage().PngFilter.None }))
        : Buffer.from(scratch.toDataURL("image/png").replace(/^.*?,/, ""), "base64");
    return unfilter(inflateSync(compressedPixelsOf(png)), height);
  }

  #hold<Bytes extends Uint8Array>(bytes: Bytes): Bytes {
    if (this.#heldBytes === 0) setImmediate(() => (this.#heldBytes = 0));
    this.#heldBytes += bytes.length;
    return bytes;
  }
}

/** Each row of a PNG starts with the number of one of these, which predict a byte from its neighbours. */
const PREDICTORS: readonly (((left: number, up: number, upLeft: number) => number) | undefined)[] = [
  undefined,
  (left) => left,
  (_, up) => up,
  (left, up) => (left + up) >> 1,
  (left, up, upLeft) => {
    const [toLeft, toUp, toUpLeft] = [Math.abs(up - upLeft), Math.abs(left - upLeft), Math.abs(left + up - 2 * upLeft)];
    return toLeft <= toUp && toLeft <= toUpLeft ? left : toUp <= toUpLeft ? up : upLeft;
  },
];

function unfilter(rows: Uint8Array, height: number): Uint8Array {
  const stride = rows.length / height - 1;
  const pixels = new Uint8Array(stride * height);
  let above = new Uint8Array(stride);
  for (let y = 0, at = 0; y < height; y++, at += stride + 1) {
    const row = pixels.subarray(y * stride, (y + 1) * stride);
    row.set(rows.subarray(at + 1, at + 1 + stride));
    const predict = PREDICTORS[rows[at] ?? 0];
    for (let byte = 0; predict && byte < stride; byte++) {
      row[byte] = (row[byte] ?? 0) + predict(row[byte - 4] ?? 0, above[byte] ?? 0, above[byte - 4] ?? 0);
    }
    above = row;
  }
  return pixels;
}
