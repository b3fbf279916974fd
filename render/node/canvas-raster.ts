import type { Canvas } from "@napi-rs/canvas";
import type { Area } from "../draw-op.ts";
import type { Picture, Raster } from "../raster.ts";
import { paintTile } from "./brushes/paint-tile.ts";
import { canvasPackage, MAX_SIDE_PIXELS } from "./canvas-package.ts";
import type { GameFont } from "./game-font.ts";
import { PictureCache, type PictureSource } from "./pictures.ts";
import { type PixelBox, sameBox, xywh } from "./pixel-box.ts";
import { PngEncoder } from "./png-encoder.ts";
import { cutIntoTiles, type Mark, sameMarks } from "./tiles.ts";

interface CanvasRasterOptions extends PictureSource {
  /** Draws text from a game's own glyphs (see `readGameFont`) rather than in the bundled Noto Sans. */
  readonly gameFont?: GameFont | undefined;
}

/**
 * A raster that keeps its last picture and repaints only what differs, so give each window its own. Picture files are
 * read once: to see them change, make a new raster. A size or a place out of range is a `RangeError`.
 */
export function createCanvasRaster(options: CanvasRasterOptions): Raster {
  let painter: Painter | undefined;
  const painterFor = (picture: Picture, region: Area): Painter => {
    checkSizes(picture, region);
    painter ??= new Painter(options);
    return painter;
  };
  return {
    pixel: (picture, x, y) => painterFor(picture, { x, y, w: 1, h: 1 }).pixel(picture, x, y),
    png: (picture, region = { x: 0, y: 0, w: picture.width, h: picture.height }) =>
      painterFor(picture, region).png(picture, boxOf(region)),
  };
}

const boxOf = ({ x, y, w, h }: Area): PixelBox => ({ left: x, top: y, right: x + w, bottom: y + h });

function checkSizes({ width, height }: Picture, { x, y, w, h }: Area): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE_PIXELS)) {
    throw new RangeError(`cannot paint ${width}x${height}: a side is a whole number from 1 to ${MAX_SIDE_PIXELS}`);
  }
  const inside = x >= 0 && y >= 0 && w > 0 && h > 0 && x + w <= width && y + h <= height;
  if (!inside || ![x, y, w, h].every(Number.isInteger)) {
    throw new RangeError(`${x},${y},${w},${h} is not whole pixels inside the ${width}x${height} picture`);
  }
}

/** Canvases are resized, never replaced: that frees their pixels at once, where a dropped one waits for the event loop. */
class Painter {
  readonly #canvas: Canvas = canvasPackage().createCanvas(1, 1);
  readonly #scratch: Canvas = canvasPackage().createCanvas(1, 1);
  readonly #encoder = new PngEncoder();
  readonly #pictures: PictureCache;
  readonly #gameFont: GameFont | undefined;
  /** The size, scale and background that the canvas is set up for. */
  #format = "";
  /** What each tile shows now. */
  readonly #painted = new Map<number, readonly Mark[]>();
  /** Kept until a tile is painted again. */
  #encoded: { readonly region: PixelBox; readonly png: Uint8Array } | undefined;

  constructor(options: CanvasRasterOptions) {
    this.#pictures = new PictureCache(options);
    this.#gameFont = options.gameFont;
  }

  pixel(picture: Picture, x: number, y: number): number {
    this.#paint(picture, boxOf({ x, y, w: 1, h: 1 }));
    const [red = 0, green = 0, blue = 0, alpha = 0] = this.#canvas.getContext("2d").getImageData(x, y, 1, 1).data;
    return ((alpha << 24) | (red << 16) | (green << 8) | blue) >>> 0;
  }

  png(picture: Picture, region: PixelBox): Uint8Array {
    this.#paint(picture, region);
    if (!this.#encoded || !sameBox(this.#encoded.region, region)) {
      this.#encoded = { region, png: this.#encoder.encode(this.#cropped(region)) };
    }
    // A copy, as the caller may change it.
    return Buffer.from(this.#encoded.png);
  }

  #cropped(region: PixelBox): Canvas {
    const [left, top, width, height] = xywh(region);
    if (width === this.#canvas.width && height === this.#canvas.height) return this.#canvas;
    this.#scratch.width = width;
    this.#scratch.height = height;
    this.#scratch.getContext("2d").drawImage(this.#canvas, -left, -top);
    return this.#scratch;
  }

  #paint(picture: Picture, region: PixelBox): void {
    this.#setUpFor(picture);
    const tools = {
      context: this.#canvas.getContext("2d"),
      scratch: this.#scratch,
      pictures: this.#pictures,
      gameFont: this.#gameFont,
      scaleX: picture.scaleX,
      scaleY: picture.scaleY,
    };
    for (const tile of cutIntoTiles(picture, region)) {
      const shown = this.#painted.get(tile.index);
      if (!shown || !sameMarks(shown, tile.marks)) {
        this.#encoded = undefined;
        this.#painted.delete(tile.index);
        paintTile(tools, tile, picture.background);
      }
      this.#painted.set(tile.index, tile.marks);
    }
  }

  #setUpFor({ width, height, scaleX, scaleY, background }: Picture): void {
    const format = [width, height, scaleX, scaleY, background].join();
    if (format === this.#format) return;
    this.#painted.clear();
    this.#canvas.width = width;
    this.#canvas.height = height;
    const context = this.#canvas.getContext("2d");
    // Glyphs must not follow the machine's locale, and must advance as they were measured: one by one.
    context.lang = "en";
    context.fontKerning = "none";
    context.fontVariantLigatures = "none";
    context.textRendering = "geometricPrecision";
    this.#format = format;
  }
}
