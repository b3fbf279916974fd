import { createRequire } from "node:module";
import type * as CanvasPackage from "@napi-rs/canvas";
import { SetupError } from "../../platform/setup-error.ts";
import { BUNDLED_FONT_FILES, FONT_FAMILY } from "./bundled-font.ts";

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
