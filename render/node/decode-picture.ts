import type { Image } from "@napi-rs/canvas";
import type { Size } from "../../layout/shapes.ts";
import { MAX_SIDE_PIXELS } from "../raster.ts";
import { canvasPackage } from "./canvas-package.ts";
import { isWholePng } from "./png.ts";

interface Format {
  readonly name: string;
  /** Matches the start of such a file, read one character a byte. */
  readonly start: RegExp;
  /** The canvas draws what it can of a damaged file and says nothing, so each format's own framing is checked. */
  isWhole(file: Buffer): boolean;
}

const FORMATS: readonly Format[] = [
  { name: "PNG", start: /^\x89PNG/, isWhole: isWholePng },
  { name: "JPEG", start: /^\xff\xd8\xff/, isWhole: isWholeJpeg },
  { name: "WebP", start: /^RIFF.{4}WEBP/s, isWhole: (file) => file.length >= 8 + file.readUInt32LE(4) },
  { name: "AVIF", start: /^.{4}ftypavi/s, isWhole: isWholeAvif },
  { name: "GIF", start: /^GIF8/, isWhole: (file) => file.includes("\0;", -16) },
  { name: "BMP", start: /^BM.{4}\0{4}/s, isWhole: (file) => file.length >= file.readUInt32LE(2) },
  { name: "SVG", start: /<svg|^(\xef\xbb\xbf)?<\?xml/, isWhole: () => true },
];

/**
 * Decodes a picture file into `image`, and gives the size that it is drawn with. The error says why it cannot be.
 * Decoding into an image frees its earlier pixels at once, while a dropped image keeps them until the event loop turns.
 */
export function decodePicture(file: Buffer, image: Image): Size {
  const start = file.toString("latin1", 0, 1024);
  const format = FORMATS.find((each) => each.start.test(start));
  const unreadable = format
    ? `this ${format.name} file is damaged or cut short`
    : `its format is not supported; save it as one of ${FORMATS.map(({ name }) => name).join(", ")}`;
  if (file.length === 0) throw new Error("the file is empty");
  if (format?.isWhole(file) === false) throw new Error(unreadable);

  // An image keeps its last size unless it is emptied first.
  image.src = Buffer.alloc(0);
  image.src = file;
  checkSides(image);
  let isTurned: boolean;
  try {
    isTurned = drawsPastShorterSide(image);
  } catch (cause) {
    throw new Error(unreadable, { cause });
  }
  // Some formats have no size until they have been drawn.
  const { width, height } = checkSides(image);
  if (width === 0 || height === 0) throw new Error(unreadable);
  return isTurned ? { width: height, height: width } : { width, height };
}

/** The size that an image reports ignores a photograph's orientation, though drawing it does not. */
function drawsPastShorterSide(image: Image): boolean {
  const [x, y] = image.width > image.height ? [0, image.height] : [image.width, 0];
  const probe = canvasPackage().createCanvas(1, 1);
  probe.getContext("2d").drawImage(image, -x, -y);
  const [, , , alpha] = probe.getContext("2d").getImageData(0, 0, 1, 1).data;
  // A canvas holds on to what was drawn on it until it is resized.
  probe.width = 1;
  return x + y > 0 && alpha !== 0;
}

function checkSides({ width, height }: Size): Size {
  if (Math.max(width, height) <= MAX_SIDE_PIXELS) return { width, height };
  throw new Error(`it is ${width}x${height}, over the limit of ${MAX_SIDE_PIXELS} pixels a side`);
}

/** The segments before the scan are stepped over, since a thumbnail among them has an end marker of its own. */
function isWholeJpeg(file: Buffer): boolean {
  let at = 2;
  while (at + 4 <= file.length && file[at] === 0xff && file[at + 1] !== 0xda) {
    at += file[at + 1] === 0xff ? 1 : 2 + file.readUInt16BE(at + 2);
  }
  return file.includes("ffd9", at, "hex");
}

/** A box starts with its length; 0 and 1 stand for the rest of the file and for a longer number. */
function isWholeAvif(file: Buffer): boolean {
  let at = 0;
  while (at + 4 <= file.length && file.readUInt32BE(at) > 1) at += file.readUInt32BE(at);
  return at <= file.length;
}
