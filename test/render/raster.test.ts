import { inflateSync } from "node:zlib";
import { createCanvas } from "@napi-rs/canvas";
import fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";
import { createCanvasRaster } from "../../render/node/canvas-raster.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";
import { PixelReader } from "../../render/node/pixel-reader.ts";
import { compressedPixelsOf, isWholePng } from "../../render/node/png.ts";
import { folderWith } from "../support/command.ts";
import { blocks, decode, pictureOf } from "./support.ts";

const sheet = blocks([["#f008", "#0f0", "#00f"]], 8);
let folder: string;
beforeEach(() => {
  folder = folderWith({ there: sheet });
});
const newRaster = () => createCanvasRaster({ pictures: new PictureFiles({ folders: [folder] }) });

const length = (min, max) => fc.integer({ min: min * 3, max: max * 3 }).map((thirds) => thirds / 3);
const kinds = ["rect", "round", "ring", "text", "image", "nine", "clip", "unclip", "native"];
const anyOp = fc
  .record({
    kind: fc.constantFrom(...kinds),
    x: length(-40, 300),
    y: length(-40, 300),
    w: length(-5, 300),
    h: length(-5, 300),
    radius: length(0, 90),
    width: length(0, 120),
    size: length(0, 60),
    rgb: fc.constantFrom(0xffffff, 0xff8040, 0x2060c0),
    alpha: fc.constantFrom(1, 0.5, 0),
    text: fc.constantFrom("Ångström", "jumpy"),
    source: fc.constantFrom("there", "missing"),
  })
  .map((op) => {
    const cuts = (start, side) => [start, start + side / 4, start + side / 2, start + side];
    const nine = { slice: 3, columns: cuts(op.x, op.w), rows: cuts(op.y, op.h) };
    return { ...op, ...nine, tag: "map", cell: undefined, u0: 0, v0: 0, u1: 1, v1: 1 };
  });
const anyEdit = fc.record({ at: fc.nat(12), remove: fc.nat(2), add: fc.array(anyOp, { maxLength: 2 }) });

it("repaints to the same pixels as a fresh raster paints, whatever changed", () => {
  const history = [fc.array(anyOp, { minLength: 6 }), fc.array(anyEdit, { minLength: 1, maxLength: 4 })];
  const property = fc.property(...history, fc.constantFrom(1, 1.5), (first, edits, scaleX) => {
    const format = { width: 400, height: 300, scaleX, background: 0x102030 };
    const raster = newRaster();
    let ops = first;
    raster.png(pictureOf(ops, format));
    for (const { at, remove, add } of edits) {
      ops = ops.toSpliced(at, remove, ...add);
      const picture = pictureOf(ops, format);
      expect(raster.pixel(picture, 260, 100)).toBe(newRaster().pixel(picture, 260, 100));
      expect(Buffer.compare(raster.png(picture), newRaster().png(picture))).toBe(0);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 60 });
});

const red = { kind: "rect", x: 10, y: 10, w: 20, h: 20, rgb: 0xff0000, alpha: 1 };

it("gives a pixel as unsigned aarrggbb, and follows a change of background, scale or size", () => {
  const raster = newRaster();
  expect(raster.pixel(pictureOf([red]), 10, 10)).toBe(0xffff0000);
  expect(raster.pixel(pictureOf([red], { background: 0x204060 }), 0, 0)).toBe(0xff204060);
  expect(raster.pixel(pictureOf([red], { scaleX: 2 }), 10, 10)).toBe(0xff000000);
  expect(raster.pixel(pictureOf([red], { width: 900, scaleX: 30 }), 899, 10)).toBe(0xffff0000);
});

it("crops a region, and does not hand out one picture for another", () => {
  const raster = newRaster();
  const crop = decode(raster.png(pictureOf([red]), { x: 5, y: 8, w: 40, h: 30 }));
  expect([crop.width, crop.height, crop.inked()]).toEqual([40, 30, [5, 2, 25, 22]]);
  raster.png(pictureOf([red])).fill(0);
  expect(decode(raster.png(pictureOf([{ ...red }]))).inked()).toEqual([10, 10, 30, 30]);
});

it.each([0, -1, 1.5, 16_385, Number.NaN])("refuses a width of %d", (width) => {
  expect(() => newRaster().png(pictureOf([], { width }))).toThrow("a side is a whole number from 1 to 16384");
});

it("refuses a place outside the picture", () => {
  expect(() => newRaster().pixel(pictureOf([]), 100, 0)).toThrow("100,0,1,1 is not whole pixels inside the 100x100");
});

it("gives the same bytes in a long synchronous loop, where it stops holding native buffers", () => {
  const raster = newRaster();
  const stripes = Array.from({ length: 40 }, (_, x) => ({ ...red, x: 3 * x, y: x, rgb: x * 0x061103, alpha: 0.5 }));
  const shot = (background) => raster.png(pictureOf(stripes, { width: 2048, height: 1024, background }));
  const first = shot(0);
  for (let background = 1; background < 18; background++) shot(background);
  expect(Buffer.compare(shot(0), first)).toBe(0);
});

it.each([0, 1])("reads the same pixels by each of its ways, with room for %i more bytes", (room) => {
  const [canvas, scratch] = [createCanvas(64, 64), createCanvas(1, 1)];
  const context = canvas.getContext("2d");
  for (let at = 0; at < 4096; at++) {
    context.fillStyle = `rgb(${(at % 64) * 4}, ${at < 2048 ? (at * at) % 251 : at >> 4}, ${at % 7})`;
    context.fillRect(at % 64, at >> 6, 1, 1);
  }
  const reader = new PixelReader(canvas, scratch, { rawBytes: 0, allBytes: room });
  const expected = Buffer.from(context.getImageData(3, 2, 60, 61).data);
  expect(Buffer.from(reader.read({ left: 3, top: 2, right: 63, bottom: 63 }))).toEqual(expected);
});

it("writes a PNG whose checksums a strict reader accepts", () => {
  const png = Buffer.from(newRaster().png(pictureOf([red])));
  expect([isWholePng(png), inflateSync(compressedPixelsOf(png)).length]).toEqual([true, 100 * 401]);
});

describe("a picture that is larger than its render size", () => {
  const line = { kind: "rect", x: 2, y: 0, w: 1, h: 5, rgb: 0xffffff, alpha: 1 };
  const last = { ...line, x: 4, y: 4, h: 1 };
  const enlarged = (times, blendsEnlarged) => {
    const [side, renderSize] = [5 * times, { width: 5, height: 5 }];
    return pictureOf([line, last], {
      width: side,
      height: side,
      scaleX: times,
      scaleY: times,
      renderSize,
      blendsEnlarged,
    });
  };

  it.each([
    [2, false, [0, 0, 0, 0, 255, 255, 0, 0, 255, 255]],
    [2, true, [0, 0, 0, 128, 255, 128, 0, 128, 255, 255]],
    [3, true, [0, 0, 0, 0, 85, 170, 255, 170, 85, 0, 85, 170, 255, 255, 255]],
  ])("%i times, blending: %s", (times, blends, expected) => {
    const picture = enlarged(times, blends);
    const y = picture.height - 1;
    const { data } = decode(newRaster().png(picture));
    expect(expected.map((_, x) => data[4 * (y * picture.width + x)])).toEqual(expected);
    expect(expected.map((_, x) => newRaster().pixel(picture, x, y) & 0xff)).toEqual(expected);
  });
});
