import type { Canvas } from "@napi-rs/canvas";
import { canvasPackage } from "./canvas-package.ts";

/** How much the fast encoder may hand out before the event loop turns. */
const MAX_HELD_BYTES = 64 * 1024 * 1024;

/**
 * Node frees a native module's buffers only when the event loop turns, so a synchronous loop of screenshots would keep
 * every one. Past a ceiling the PNG is fetched as a string, which is collected as usual: the same pixels, more slowly.
 */
export class PngEncoder {
  #heldBytes = 0;

  encode(canvas: Canvas): Uint8Array {
    if (this.#heldBytes > MAX_HELD_BYTES) {
      const url = canvas.toDataURL("image/png");
      return Buffer.from(url.slice(url.indexOf(",") + 1), "base64");
    }
    if (this.#heldBytes === 0) {
      setImmediate(() => {
        this.#heldBytes = 0;
      });
    }
    // Several times faster than the default settings, for a file of about the same size.
    const png = canvas.encodeSync("png", { compressionLevel: 1, filters: canvasPackage().PngFilter.None });
    this.#heldBytes += png.length;
    return png;
  }
}
