import { createCanvas, Image } from "@napi-rs/canvas";
import { createCanvasRaster } from "../../render/node/canvas-raster.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";
import { folderWith } from "../support/command.ts";

export const pictureOf = (ops, format = {}) => ({
  ops,
  width: 100,
  height: 100,
  scaleX: 1,
  scaleY: 1,
  background: 0x000000,
  ...format,
});

/** A PNG of square blocks, from rows of CSS colours. */
export function blocks(rows, side = 1) {
  const canvas = createCanvas(rows[0].length * side, rows.length * side);
  const context = canvas.getContext("2d");
  for (const [y, row] of rows.entries()) {
    for (const [x, colour] of row.entries()) {
      context.fillStyle = colour;
      context.fillRect(x * side, y * side, side, side);
    }
  }
  return canvas.encodeSync("png");
}

/** A PNG's pixels, to look at. */
export function decode(png) {
  const image = new Image();
  image.src = png;
  const { width, height } = image;
  const context = createCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0);
  const data = Buffer.from(context.getImageData(0, 0, width, height).data);
  const offset = (x, y) => 4 * (y * width + x);
  return {
    width,
    height,
    data,
    /** As `rrggbb`. */
    at: (x, y) => data.toString("hex", offset(x, y), offset(x, y) + 3),
    /** Left, top, right and bottom of all that is not black or nearly so. */
    inked() {
      const box = [width, height, 0, 0];
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          if (Math.max(...data.subarray(offset(x, y), offset(x, y) + 3)) < 64) continue;
          box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), y + 1);
        }
      }
      return box;
    },
  };
}

/** Picture files with these contents, by their names. */
export const picturesOf = (files) => new PictureFiles({ folders: [folderWith(files)] });

export function paint(ops, { files = {}, format = {}, ...options } = {}) {
  return decode(createCanvasRaster({ pictures: picturesOf(files), ...options }).png(pictureOf(ops, format)));
}
