import type { Canvas } from "@napi-rs/canvas";
import type { Edges, Rect } from "../../layout/shapes.ts";
import { intersection } from "../../layout/shapes.ts";
import type { GameFont, Painters, Pictures, Typeface } from "../paint/easel.ts";
import { atRenderSize, enlarge, sourceOfRegion } from "../paint/enlarge.ts";
import { paintTiles } from "../paint/paint-tiles.ts";
import { isEmpty, sizeOf, xywh } from "../paint/pixels.ts";
import { type ClippedOp, cutIntoTiles, damageIn, type Tile } from "../paint/tiles.ts";
import { MAX_SIDE_PIXELS, type Picture, type Raster } from "../raster.ts";
import { bundledFont } from "./bundled-font.ts";
import { canvasPackage } from "./canvas-package.ts";
import type { PictureFile, PictureFiles } from "./picture-files.ts";
import { PixelReader } from "./pixel-reader.ts";
import { bandBytes, encodeBand, joinBands, type PngBand } from "./png.ts";

export interface CanvasRasterOptions {
  readonly pictures: PictureFiles;
  /** Told once of each picture that is drawn as a placeholder, and why. */
  readonly onMissingPicture?: ((source: string, reason: string) => void) | undefined;
  /** Default: all of the bundled Noto Sans. */
  readonly typeface?: Typeface | undefined;
  /** Draws text from a game's own glyphs (see `readGameFont`) rather than in the bundled Noto Sans. */
  readonly gameFont?: GameFont | undefined;
  readonly painters?: Painters | undefined;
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

/** A PNG is compressed in bands of this many rows, so that a small change compresses little again. */
const BAND_ROWS = 32;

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
  readonly #reader = new PixelReader(this.#canvas, this.#scratch);
  readonly #options: CanvasRasterOptions;
  readonly #pictures: Pictures;
  /** The size, scale, background and version of the picture files that the canvas is set up for. */
  #format = "";
  /** What each tile shows now. */
  readonly #painted = new Map<number, readonly ClippedOp[]>();
  /** The bands of the last PNG by their first row, less those painted over since, and what that PNG showed. */
  readonly #bands = new Map<number, PngBand & { readonly source: Edges }>();
  #view = "";

  constructor(options: CanvasRasterOptions) {
    this.#options = options;
    this.#pictures = reportingPictures(options);
  }

  pixel(picture: Picture, x: number, y: number): number {
    const region = edgesOf({ x, y, w: 1, h: 1 });
    this.#paint(picture, region);
    const [red = 0, green = 0, blue = 0, alpha = 0] = this.#read(picture, region);
    return ((alpha << 24) | (red << 16) | (green << 8) | blue) >>> 0;
  }

  png(picture: Picture, region: Edges): Uint8Array {
    this.#paint(picture, region);
    const view = [...xywh(region), picture.width, picture.height, picture.blendsEnlarged].join();
    if (view !== this.#view) this.#bands.clear();
    this.#view = view;
    const size = sizeOf(region);
    const room = Buffer.allocUnsafe(bandBytes({ ...size, height: BAND_ROWS }));
    const bands: PngBand[] = [];
    for (let top = region.top; top < region.bottom; top += BAND_ROWS) {
      const edges = { ...region, top, bottom: Math.min(top + BAND_ROWS, region.bottom) };
      const band = this.#bands.get(top) ?? {
        ...encodeBand(this.#read(picture, edges), sizeOf(edges), room),
        source: sourceOfRegion(edges, picture),
      };
      this.#bands.set(top, band);
      bands.push(band);
    }
    return joinBands(bands, size);
  }

  #read(picture: Picture, region: Edges): Uint8Array {
    const pixels = this.#reader.read(sourceOfRegion(region, picture));
    return atRenderSize(picture) === picture ? pixels : enlarge(pixels, region, picture);
  }

  /** Brings the tiles that a region is made from up to date. */
  #paint(shown: Picture, region: Edges): void {
    const picture = atRenderSize(shown);
    this.#setUpFor(picture);
    const { typeface = bundledFont(), gameFont, painters } = this.#options;
    const { scaleX, scaleY, background } = picture;
    const context = this.#canvas.getContext("2d");
    const tools = {
      context,
      scratch: this.#scratch,
      pictures: this.#pictures,
      typeface,
      gameFont,
      painters,
      scaleX,
      scaleY,
    };
    const tiles = cutIntoTiles(picture, sourceOfRegion(region, shown));
    const changed: Tile[] = [];
    for (const tile of tiles) {
      const damage = damageIn(tile, this.#painted.get(tile.index), picture);
      if (!damage) continue;
      changed.push(tile);
      // If painting fails, the tile shows neither the old operations nor the new.
      this.#painted.delete(tile.index);
      for (const [top, { source }] of this.#bands) if (!isEmpty(intersection(source, damage))) this.#bands.delete(top);
    }
    paintTiles(tools, changed, background);
    for (const { index, ops } of tiles) this.#painted.set(index, ops);
  }

  #setUpFor({ width, height, scaleX, scaleY, background }: Picture): void {
    const format = [width, height, scaleX, scaleY, background, this.#options.pictures.version].join();
    if (format === this.#format) return;
    this.#painted.clear();
    this.#bands.clear();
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
