import type { Canvas } from "@napi-rs/canvas";
import type { Edges, Rect } from "../../layout/shapes.ts";
import type { GameFont, Pictures } from "../paint/easel.ts";
import { paintTiles } from "../paint/paint-tiles.ts";
import { sameEdges, xywh } from "../paint/pixels.ts";
import { type ClippedOp, cutIntoTiles, sameOps } from "../paint/tiles.ts";
import { MAX_SIDE_PIXELS, type Picture, type Raster } from "../raster.ts";
import { bundledFont } from "./bundled-font.ts";
import { canvasPackage } from "./canvas-package.ts";
import type { PictureFile, PictureFiles } from "./picture-files.ts";
import { PngEncoder } from "./png-encoder.ts";

export interface CanvasRasterOptions {
  readonly pictures: PictureFiles;
  /** Told once of each picture that is drawn as a placeholder, and why. */
  readonly onMissingPicture?: ((source: string, reason: string) => void) | undefined;
  /** Draws text from a game's own glyphs (see `readGameFont`) rather than in the bundled Noto Sans. */
  readonly gameFont?: GameFont | undefined;
}

/**
 * A raster that keeps its last picture and repaints only what differs, so give each window its own.
 * A size or a place out of range is a `RangeError`.
 */
export function createCanvasRaster(options: CanvasRasterOptions): Raster {
  let painter: Painter | undefined;
  const painterFor = (picture: Picture, region: Rect): Painter => {
    checkSizes(picture, region);
    painter ??= new Painter(options);
    return painter;
  };
  return {
    pixel: (picture, x, y) => painterFor(picture, { x, y, w: 1, h: 1 }).pixel(picture, x, y),
    png: (picture, region = { x: 0, y: 0, w: picture.width, h: picture.height }) =>
      painterFor(picture, region).png(picture, edgesOf(region)),
  };
}

const edgesOf = ({ x, y, w, h }: Rect): Edges => ({ left: x, top: y, right: x + w, bottom: y + h });

function checkSizes({ width, height }: Picture, { x, y, w, h }: Rect): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE_PIXELS)) {
    throw new RangeError(`cannot paint ${width}x${height}: a side is a whole number from 1 to ${MAX_SIDE_PIXELS}`);
  }
  const inside = x >= 0 && y >= 0 && w > 0 && h > 0 && x + w <= width && y + h <= height;
  if (!inside || ![x, y, w, h].every(Number.isInteger)) {
    throw new RangeError(`${x},${y},${w},${h} is not whole pixels inside the ${width}x${height} picture`);
  }
}

function reportingPictures({ pictures, onMissingPicture }: CanvasRasterOptions): Pictures {
  const reported = new WeakSet<PictureFile>();
  return {
    bitmap: (...request) => pictures.bitmap(...request),
    size(source, kind) {
      const file = pictures.find(source, kind);
      if (file.problem && !reported.has(file)) onMissingPicture?.(source, file.problem);
      reported.add(file);
      return file.size;
    },
  };
}

/** Canvases are resized, never replaced: that frees their pixels at once, where a dropped one waits for the event loop. */
class Painter {
  readonly #canvas: Canvas = canvasPackage().createCanvas(1, 1);
  readonly #scratch: Canvas = canvasPackage().createCanvas(1, 1);
  readonly #encoder = new PngEncoder();
  readonly #options: CanvasRasterOptions;
  readonly #pictures: Pictures;
  /** The size, scale, background and version of the picture files that the canvas is set up for. */
  #format = "";
  /** What each tile shows now. */
  readonly #painted = new Map<number, readonly ClippedOp[]>();
  /** The last PNG, which is kept until a tile is painted again. */
  #encoded: { readonly region: Edges; readonly png: Uint8Array } | undefined;

  constructor(options: CanvasRasterOptions) {
    this.#options = options;
    this.#pictures = reportingPictures(options);
  }

  pixel(picture: Picture, x: number, y: number): number {
    this.#paint(picture, edgesOf({ x, y, w: 1, h: 1 }));
    const [red = 0, green = 0, blue = 0, alpha = 0] = this.#canvas.getContext("2d").getImageData(x, y, 1, 1).data;
    return ((alpha << 24) | (red << 16) | (green << 8) | blue) >>> 0;
  }

  png(picture: Picture, region: Edges): Uint8Array {
    this.#paint(picture, region);
    if (!this.#encoded || !sameEdges(this.#encoded.region, region)) {
      this.#encoded = { region, png: this.#encoder.encode(this.#cropped(region)) };
    }
    // A copy, as the caller may change it.
    return Buffer.from(this.#encoded.png);
  }

  #cropped(region: Edges): Canvas {
    const [left, top, width, height] = xywh(region);
    if (width === this.#canvas.width && height === this.#canvas.height) return this.#canvas;
    this.#scratch.width = width;
    this.#scratch.height = height;
    this.#scratch.getContext("2d").drawImage(this.#canvas, -left, -top);
    return this.#scratch;
  }

  #paint(picture: Picture, region: Edges): void {
    this.#setUpFor(picture);
    const tools = {
      context: this.#canvas.getContext("2d"),
      scratch: this.#scratch,
      typeface: bundledFont(),
      pictures: this.#pictures,
      gameFont: this.#options.gameFont,
      scaleX: picture.scaleX,
      scaleY: picture.scaleY,
    };
    const tiles = cutIntoTiles(picture, region);
    const changed = tiles.filter(({ index, ops }) => !sameOps(this.#painted.get(index), ops));
    if (changed.length > 0) this.#encoded = undefined;
    // If painting fails, these tiles show neither the old operations nor the new.
    for (const { index } of changed) this.#painted.delete(index);
    paintTiles(tools, changed, picture.background);
    for (const { index, ops } of tiles) this.#painted.set(index, ops);
  }

  #setUpFor({ width, height, scaleX, scaleY, background }: Picture): void {
    const format = [width, height, scaleX, scaleY, background, this.#options.pictures.version].join();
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
