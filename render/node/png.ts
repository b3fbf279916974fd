import { constants, deflateRawSync } from "node:zlib";
import ADLER32 from "adler-32";
import CRC32 from "crc-32";
import type { Size } from "../../layout/shapes.ts";

/**
 * Some rows of a PNG, compressed by themselves. The canvas can only encode a whole picture, which takes most of the
 * time of a screenshot; bands that have not changed can be joined again as they are.
 */
export interface PngBand {
  readonly chunk: Buffer;
  /** The Adler-32 checksum and the length of the rows before they were compressed. */
  readonly checksum: number;
  readonly length: number;
}

const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");
/** 8 bits a channel, RGBA, and the standard methods. */
const PIXEL_FORMAT = Buffer.of(8, 6, 0, 0, 0);
const ZLIB_HEADER = Buffer.of(0x78, 0x01);
const EMPTY_LAST_BLOCK = Buffer.of(0x03, 0x00);
const ADLER_MODULUS = 65_521;
const NO_FILTER = 0;

/** Each row starts with a byte that names its filter. */
export const bandBytes = ({ width, height }: Size): number => (4 * width + 1) * height;

/** `room` is memory to work in, which the caller keeps from band to band: `bandBytes` of it, or more. */
export function encodeBand(rgba: Uint8Array, size: Size, room: Buffer): PngBand {
  const stride = 4 * size.width;
  const rows = room.subarray(0, bandBytes(size));
  for (let y = 0; y < size.height; y++) {
    rows[y * (stride + 1)] = NO_FILTER;
    rows.set(rgba.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
  }
  // A flush ends the data on a byte boundary without ending the stream, so that another band can follow.
  const compressed = deflateRawSync(rows, { level: 1, finishFlush: constants.Z_SYNC_FLUSH });
  return { chunk: chunkOf("IDAT", compressed), checksum: ADLER32.buf(rows), length: rows.length };
}

export function joinBands(bands: readonly PngBand[], { width, height }: Size): Buffer {
  // The checksum of the whole follows from those of the parts, as in zlib's adler32_combine.
  let [low, high] = [1, 0];
  for (const { checksum, length } of bands) {
    high = (high + (checksum >>> 16) + length * (low + ADLER_MODULUS - 1)) % ADLER_MODULUS;
    low = (low + (checksum & 0xffff) + ADLER_MODULUS - 1) % ADLER_MODULUS;
  }
  return Buffer.concat([
    SIGNATURE,
    chunkOf("IHDR", int32(width), int32(height), PIXEL_FORMAT),
    chunkOf("IDAT", ZLIB_HEADER),
    ...bands.map(({ chunk }) => chunk),
    chunkOf("IDAT", EMPTY_LAST_BLOCK, int32((high << 16) | low)),
    chunkOf("IEND"),
  ]);
}

/** Whether a PNG reaches its end with its pixels intact. Decoders pass over a wrong checksum on anything else. */
export function isWholePng(file: Buffer): boolean {
  for (const { type, start, end } of chunksIn(file)) {
    if (type === "IEND") return true;
    if (type === "IDAT" && CRC32.buf(file.subarray(start - 4, end)) !== file.readInt32BE(end)) break;
  }
  return false;
}

export function compressedPixelsOf(file: Buffer): Buffer {
  return Buffer.concat(
    [...chunksIn(file)].flatMap(({ type, start, end }) => (type === "IDAT" ? file.subarray(start, end) : [])),
  );
}

/** A chunk is the length of its data, its type, the data, and a checksum of the type and the data. */
function chunkOf(type: string, ...data: Buffer[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...data]);
  return Buffer.concat([int32(body.length - 4), body, int32(CRC32.buf(body))]);
}

/** Where the data of each complete chunk lies. */
function* chunksIn(file: Buffer): Generator<{ type: string; start: number; end: number }> {
  for (let start = SIGNATURE.length + 8, end = 0; start <= file.length; start = end + 12) {
    end = start + file.readUInt32BE(start - 8);
    if (end + 4 <= file.length) yield { type: file.toString("latin1", start - 4, start), start, end };
  }
}

function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32BE(value);
  return bytes;
}
