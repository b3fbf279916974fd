import { createRequire } from "node:module";
import type * as CanvasPackage from "@napi-rs/canvas";
import { SetupError } from "../../platform/setup-error.ts";
import { BUNDLED_FONT_FILES } from "./bundled-font.ts";

/** A name of our own, so that an installed Noto Sans of another version is never picked instead. */
export const FONT_FAMILY = "UnderstudySans";

/** The longest side of a picture that we make or decode. The canvas itself accepts any number. */
export const MAX_SIDE_PIXELS = 16_384;

let loaded: typeof CanvasPackage | undefined;

/** The canvas package takes some 30 ms to load, so it waits until somebody wants pixels. */
export function canvasPackage(): typeof CanvasPackage {
  loaded ??= loadWithFont();
  return loaded;
}

function loadWithFont(): typeof CanvasPackage {
  const canvas: typeof CanvasPackage = createRequire(import.meta.url)("@napi-rs/canvas");
  const face = BUNDLED_FONT_FILES.face();
  if (!canvas.GlobalFonts.registerFromPath(face, FONT_FAMILY)) throw new SetupError(`cannot read the font ${face}`);
  return canvas;
}

/** A 0xrrggbb colour as the canvas wants it. */
export function cssColor(rgb: number): string {
  return `#${(rgb & 0xffffff).toString(16).padStart(6, "0")}`;
}
