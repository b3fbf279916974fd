import { createHash } from "node:crypto";
import type { ImageOp } from "../../render/draw-op.ts";
import { canvasPackage } from "../../render/node/canvas-package.ts";
import { decodePicture } from "../../render/node/decode-picture.ts";
import type { Picture } from "../../render/raster.ts";
import type { PictureFileView } from "./viewer.ts";

const TILE_PIXELS = 128;
const WHOLE_AND_UNTINTED = {
  kind: "image",
  cell: undefined,
  u0: 0,
  v0: 0,
  u1: 1,
  v1: 1,
  rgb: 0xffffff,
  alpha: 1,
} as const;

/**
 * A screenshot as a draw list of square tiles, each named for its pixels. A recording keeps each file once, so it
 * stores only the tiles in which one screenshot differs from the others.
 */
export class ScreenshotTiles {
  readonly #image = new (canvasPackage().Image)();
  readonly #whole = canvasPackage().createCanvas(1, 1);
  readonly #tile = canvasPackage().createCanvas(1, 1);
  #ops = new Map<string, ImageOp>();

  /** The tiles of the screenshot before can no longer be read after this. */
  cut(png: Buffer): Picture {
    const { width, height } = decodePicture(png, this.#image);
    const context = Object.assign(this.#whole, { width, height }).getContext("2d");
    context.drawImage(this.#image, 0, 0);
    const ops: ImageOp[] = [];
    for (let y = 0; y < height; y += TILE_PIXELS) {
      for (let x = 0; x < width; x += TILE_PIXELS) {
        const [w, h] = [Math.min(TILE_PIXELS, width - x), Math.min(TILE_PIXELS, height - y)];
        const hash = createHash("sha1").update(context.getImageData(x, y, w, h).data);
        ops.push({ ...WHOLE_AND_UNTINTED, source: `${w} ${hash.digest("base64url").slice(0, 16)}`, x, y, w, h });
      }
    }
    this.#ops = new Map(ops.map((op) => [op.source, op]));
    return { ops, width, height, scaleX: 1, scaleY: 1, background: 0x000000 };
  }

  file(source: string): PictureFileView | undefined {
    const op = this.#ops.get(source);
    return op && { id: source, read: () => this.#encode(op) };
  }

  #encode({ x, y, w, h }: ImageOp): Uint8Array {
    Object.assign(this.#tile, { width: w, height: h }).getContext("2d").drawImage(this.#whole, -x, -y);
    return this.#tile.encodeSync("png");
  }
}
