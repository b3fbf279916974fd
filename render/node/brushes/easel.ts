import type { Canvas, SKRSContext2D } from "@napi-rs/canvas";
import type { Ink } from "../../draw-op.ts";
import { cssColor } from "../canvas-package.ts";
import type { GameFont } from "../game-font.ts";
import type { PictureCache } from "../pictures.ts";
import type { PixelBox, Scale } from "../pixel-box.ts";

/** What a brush paints with. The context is in pixels, and already clipped to `clip`. */
export interface Easel extends Scale {
  readonly context: SKRSContext2D;
  readonly clip: PixelBox;
  /** For a brush to resize and use as it likes. */
  readonly scratch: Canvas;
  readonly pictures: PictureCache;
  readonly gameFont: GameFont | undefined;
}

export function dip(context: SKRSContext2D, { rgb, alpha }: Ink): void {
  context.fillStyle = cssColor(rgb);
  context.globalAlpha = Math.min(alpha, 1);
}
