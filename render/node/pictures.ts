import type { Canvas, Image } from "@napi-rs/canvas";
import { describeFailure } from "../../platform/disk.ts";
import { canvasPackage, MAX_SIDE_PIXELS } from "./canvas-package.ts";
import { intersect, isEmpty, type PixelBox, sameBox, xywh } from "./pixel-box.ts";

/** A picture file named by its path, or the sheet of an atlas named by the atlas. */
export type PictureKind = "path" | "atlas";

export interface PictureSource {
  /** The bytes of a picture file. If it gives nothing or throws, a placeholder is drawn. */
  readPicture(source: string, kind: PictureKind): Uint8Array | undefined;
  /** Told why a placeholder is drawn, once for each attempt to read the picture. */
  onMissingPicture?: ((source: string, reason: string) => void) | undefined;
}

const MAX_CACHED_PIXELS = 64 * 1024 * 1024;
/** What an entry counts for at the least, so that tiny and missing pictures are bounded in number too. */
const LEAST_ENTRY_PIXELS = 4096;

export function decodePicture(bytes: Uint8Array): Image | undefined {
  const image = new (canvasPackage().Image)();
  image.src = bytes;
  const fits = Math.min(image.width, image.height) > 0 && Math.max(image.width, image.height) <= MAX_SIDE_PIXELS;
  return fits ? image : undefined;
}

/** A picture's natural size in pixels; nothing if the painter could not draw these bytes. */
export function pictureSize(bytes: Uint8Array): { width: number; height: number } | undefined {
  const image = decodePicture(bytes);
  return image && { width: image.width, height: image.height };
}

/** A decoded file, or a part cut out of one. */
type Bitmap = Image | Canvas;

const weightOf = (bitmap: Bitmap | undefined): number =>
  Math.max(LEAST_ENTRY_PIXELS, bitmap ? bitmap.width * bitmap.height : 0);

/** Decoded pictures and their parts. Past the ceiling, those made first are dropped. */
export class PictureCache {
  readonly #source: PictureSource;
  readonly #bitmaps = new Map<string, Bitmap | undefined>();
  #pixels = 0;

  constructor(source: PictureSource) {
    this.#source = source;
  }

  get(source: string, kind: PictureKind): Bitmap | undefined {
    return this.#remember(`${kind}:${source}`, () => this.#read(source, kind));
  }

  /** A part as a bitmap of its own: stretched straight from the whole, its edges would blend with what lies beyond. */
  part(source: string, kind: PictureKind, box: PixelBox): Bitmap | undefined {
    const whole = this.get(source, kind);
    if (!whole) return undefined;
    const bounds = { left: 0, top: 0, right: whole.width, bottom: whole.height };
    const inside = intersect(box, bounds);
    if (isEmpty(inside)) return undefined;
    if (sameBox(inside, bounds)) return whole;
    const [left, top, width, height] = xywh(inside);
    return this.#remember(`${kind} ${left} ${top} ${width} ${height}:${source}`, () => {
      const part = canvasPackage().createCanvas(width, height);
      part.getContext("2d").drawImage(whole, -left, -top);
      return part;
    });
  }

  #remember(key: string, make: () => Bitmap | undefined): Bitmap | undefined {
    if (this.#bitmaps.has(key)) return this.#bitmaps.get(key);
    const bitmap = make();
    this.#pixels += weightOf(bitmap);
    for (const [oldKey, old] of this.#bitmaps) {
      if (this.#pixels <= MAX_CACHED_PIXELS) break;
      this.#pixels -= weightOf(old);
      this.#bitmaps.delete(oldKey);
    }
    this.#bitmaps.set(key, bitmap);
    return bitmap;
  }

  #read(source: string, kind: PictureKind): Image | undefined {
    let reason: string;
    try {
      const bytes = this.#source.readPicture(source, kind);
      const image = bytes && decodePicture(bytes);
      if (image) return image;
      reason = bytes ? `it is not a picture of at most ${MAX_SIDE_PIXELS} pixels a side` : "it was not found";
    } catch (error) {
      reason = describeFailure(error);
    }
    this.#source.onMissingPicture?.(source, reason);
    return undefined;
  }
}
