import type { SKRSContext2D } from "@napi-rs/canvas";
import type { Edges } from "../../layout/shapes.ts";
import { intersection } from "../../layout/shapes.ts";
import type { Ink } from "../draw-op.ts";
import { cssColor, type Easel } from "./easel.ts";
import { xywh } from "./pixels.ts";

const NO_TINT = 0xffffff;
/** This quality uses mipmaps, so that a picture drawn small does not sparkle. */
const SMOOTHING = "medium";

/**
 * Paints whatever `draw` draws inside `reach`, its colours multiplied by the ink's.
 *
 * The canvas's `multiply` is only a plain product on an opaque backdrop, and would tint soft edges wrongly. So the
 * picture is multiplied over black, which leaves its premultiplied colours; these are added to the easel after the
 * picture's shape has been cut out of it.
 */
export function paintTinted(easel: Easel, ink: Ink, reach: Edges, draw: (context: SKRSContext2D) => void): void {
  const { context, scratch } = easel;
  const alpha = Math.min(ink.alpha, 1);
  context.globalAlpha = alpha;
  context.imageSmoothingQuality = SMOOTHING;
  if (ink.rgb === NO_TINT) {
    draw(context);
    return;
  }

  const [left, top, width, height] = xywh(intersection(reach, easel.clip));
  scratch.width = width;
  scratch.height = height;
  const colours = scratch.getContext("2d");
  colours.translate(-left, -top);
  colours.fillRect(left, top, width, height);
  colours.globalAlpha = alpha;
  colours.imageSmoothingQuality = SMOOTHING;
  draw(colours);
  colours.globalAlpha = 1;
  colours.globalCompositeOperation = "multiply";
  colours.fillStyle = cssColor(ink.rgb);
  colours.fillRect(left, top, width, height);

  context.globalCompositeOperation = "destination-out";
  draw(context);
  context.globalAlpha = 1;
  context.globalCompositeOperation = "lighter";
  context.drawImage(scratch, left, top);
  context.globalCompositeOperation = "source-over";
}
