import type { Canvas } from "@napi-rs/canvas";
import { canvasPackage } from "../../render/node/canvas-package.ts";
import { type CanvasRasterOptions, createCanvasRaster } from "../../render/node/canvas-raster.ts";
import { PngEncoder } from "../../render/node/png-encoder.ts";
import type { Picture, Raster } from "../../render/raster.ts";
import type { WindowPicture } from "../ui/paint-window.ts";

/** The picture as it is drawn, if that has fewer pixels than it is shown with. */
function coarseOf(picture: Picture & Partial<WindowPicture>): Picture | undefined {
  const { width, height } = picture.renderSize ?? picture;
  if (width >= picture.width && height >= picture.height) return undefined;
  const [scaleX, scaleY] = [(picture.scaleX * width) / picture.width, (picture.scaleY * height) / picture.height];
  return { ...picture, width, height, scaleX, scaleY };
}

/** The drawn pixel that covers the middle of a shown one. */
const sampled = (at: number, drawn: number, shown: number) => Math.floor(((at + 0.5) * drawn) / shown);

/** A raster that draws a window at its render size, and enlarges that to whole blocks of pixels. */
export function createWindowRaster(options: CanvasRasterOptions): Raster {
  const raster = createCanvasRaster(options);
  const encoder = new PngEncoder();
  let enlarged: Canvas | undefined;
  return {
    pixel(picture, x, y) {
      const coarse = coarseOf(picture);
      if (!coarse) return raster.pixel(picture, x, y);
      return raster.pixel(coarse, sampled(x, coarse.width, picture.width), sampled(y, coarse.height, picture.height));
    },
    png(picture, region = { x: 0, y: 0, w: picture.width, h: picture.height }) {
      const coarse = coarseOf(picture);
      if (!coarse) return raster.png(picture, region);
      const drawn = Object.assign(new (canvasPackage().Image)(), { src: raster.png(coarse) });
      enlarged ??= canvasPackage().createCanvas(1, 1);
      enlarged.width = region.w;
      enlarged.height = region.h;
      const context = enlarged.getContext("2d");
      context.imageSmoothingEnabled = false;
      context.drawImage(drawn, -region.x, -region.y, picture.width, picture.height);
      return encoder.encode(enlarged);
    },
  };
}
