import type { Canvas } from "@napi-rs/canvas";

/** 128 MB, which is sixteen screens of 1920x1080. */
const MAX_PIXELS = 32 * 1024 * 1024;
/** The least that a bitmap counts for, so that tiny ones are bounded in number too. */
const LEAST_PIXELS = 1024;

const weightOf = ({ width, height }: Canvas): number => Math.max(LEAST_PIXELS, width * height);

/** Keeps bitmaps up to a ceiling. Past it, those that were used longest ago are freed. */
export class BitmapCache {
  readonly #bitmaps = new Map<string, Canvas>();
  #pixels = 0;

  get(key: string, make: () => Canvas): Canvas {
    let bitmap = this.#bitmaps.get(key);
    this.#bitmaps.delete(key);
    if (!bitmap) {
      bitmap = make();
      this.#shrinkTo(MAX_PIXELS - weightOf(bitmap));
      this.#pixels += weightOf(bitmap);
    }
    this.#bitmaps.set(key, bitmap);
    return bitmap;
  }

  clear(): void {
    this.#shrinkTo(0);
  }

  #shrinkTo(pixels: number): void {
    for (const [key, bitmap] of this.#bitmaps) {
      if (this.#pixels <= pixels) break;
      this.#pixels -= weightOf(bitmap);
      this.#bitmaps.delete(key);
      // Resizing frees the pixels at once, while a dropped canvas keeps them until the event loop turns.
      bitmap.width = bitmap.height = 1;
    }
  }
}
