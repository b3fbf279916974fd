import type { Edges } from "../../layout/shapes.ts";
import { intersection } from "../../layout/shapes.ts";
import type { Picture } from "../raster.ts";
import { sizeOf } from "./pixels.ts";

/** The picture that is really painted: itself, or a smaller one if its render size is smaller. */
export function atRenderSize(picture: Picture): Picture {
  const { width, height } = picture.renderSize ?? picture;
  if (width >= picture.width && height >= picture.height) return picture;
  const [scaleX, scaleY] = [(picture.scaleX * width) / picture.width, (picture.scaleY * height) / picture.height];
  return { ...picture, width, height, scaleX, scaleY };
}

/** The rendered pixels that a region of the picture is made from. */
export function sourceOfRegion(region: Edges, picture: Picture): Edges {
  const rendered = atRenderSize(picture);
  if (rendered === picture) return region;
  const [across, down] = [rendered.width / picture.width, rendered.height / picture.height];
  const around = {
    left: Math.floor(region.left * across) - 1,
    top: Math.floor(region.top * down) - 1,
    right: Math.ceil(region.right * across) + 1,
    bottom: Math.ceil(region.bottom * down) + 1,
  };
  return intersection(around, { left: 0, top: 0, right: rendered.width, bottom: rendered.height });
}

/** The two rendered pixels that a shown one mixes on one axis, and the share of the second. */
interface Samples {
  readonly first: number;
  readonly second: number;
  readonly share: number;
}

function samplesOf(at: number, shown: number, rendered: number, blends: boolean, origin: number): Samples {
  const first = Math.floor(((at + 0.5) * rendered) / shown);
  const times = shown / rendered;
  const share = blends && Number.isInteger(times) ? (at % times) / times : 0;
  return { first: first - origin, second: Math.min(first + 1, rendered - 1) - origin, share };
}

/** The RGBA pixels of a region of `picture`, from those that were rendered for `sourceOfRegion`. */
export function enlarge(pixels: Uint8Array, region: Edges, picture: Picture): Uint8Array {
  const rendered = atRenderSize(picture);
  const source = sourceOfRegion(region, picture);
  const { blendsEnlarged = false } = picture;
  const { width, height } = sizeOf(region);
  const stride = 4 * sizeOf(source).width;
  const columns = Array.from({ length: width }, (_, x) =>
    samplesOf(region.left + x, picture.width, rendered.width, blendsEnlarged, source.left),
  );
  const enlarged = new Uint8Array(4 * width * height).fill(255);
  const row = new Float32Array(stride);
  for (let y = 0, at = 0; y < height; y++) {
    const {
      first: above,
      second: below,
      share: down,
    } = samplesOf(region.top + y, picture.height, rendered.height, blendsEnlarged, source.top);
    for (let byte = 0; byte < stride; byte++) {
      row[byte] = mix(pixels[above * stride + byte] ?? 0, pixels[below * stride + byte] ?? 0, down);
    }
    for (const { first: left, second: right, share: across } of columns) {
      for (let channel = 0; channel < 3; channel++) {
        enlarged[at + channel] = 0.5 + mix(row[4 * left + channel] ?? 0, row[4 * right + channel] ?? 0, across);
      }
      at += 4;
    }
  }
  return enlarged;
}

const mix = (from: number, to: number, share: number): number => from + (to - from) * share;
