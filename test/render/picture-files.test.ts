import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCanvas } from "@napi-rs/canvas";
import { expect, it } from "vitest";
import { createCanvasRaster } from "../../render/node/canvas-raster.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";
import { folderWith } from "../support/command.ts";
import { blocks, pictureOf, picturesOf } from "./support.ts";

const canvas = createCanvas(64, 32);
for (let x = 0; x < 64; x++) {
  Object.assign(canvas.getContext("2d"), { fillStyle: `hsl(${x * 97}, 80%, 50%)` }).fillRect(x, 0, 1, 32);
}
const bmp = Buffer.alloc(54 + 64 * 32 * 3);
bmp.write("BM");
for (const [at, value] of Object.entries({ 2: bmp.length, 10: 54, 14: 40, 18: 64, 22: 32, 26: 0x180001 })) {
  bmp.writeUInt32LE(value, Number(at));
}
const FILES = {
  PNG: canvas.encodeSync("png"),
  JPEG: canvas.encodeSync("jpeg"),
  WebP: canvas.encodeSync("webp"),
  AVIF: canvas.encodeSync("avif"),
  GIF: canvas.encodeSync("gif"),
  BMP: bmp,
  SVG: Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="64" height="32"><rect width="8" height="8"/></svg>'),
};
const SIZE = { width: 64, height: 32 };

it.each(Object.entries(FILES))("measures a whole %s, and names one that is cut short", (format, file) => {
  const pictures = picturesOf({ whole: file, cut: file.subarray(0, file.length - 20), start: file.subarray(0, 40) });
  expect(pictures.find("whole").size).toEqual(SIZE);
  for (const name of ["cut", "start"]) {
    expect(pictures.find(name).problem).toBe(`this ${format} file is damaged or cut short`);
  }
});

it("says what else can be wrong with a file", () => {
  const damaged = Buffer.from(FILES.PNG).fill(7, 100, 104);
  const wide = createCanvas(16_385, 1).encodeSync("png");
  const pictures = picturesOf({ damaged, wide, empty: "", "a.tga": "\0\0\x02\0\0\0", "folder/a": "" });
  expect(["damaged", "wide", "empty", "a.tga", "folder", "gone"].map((name) => pictures.find(name).problem)).toEqual([
    "this PNG file is damaged or cut short",
    "it is 16385x1, over the limit of 16384 pixels a side",
    "the file is empty",
    "its format is not supported; save it as one of PNG, JPEG, WebP, AVIF, GIF, BMP, SVG",
    expect.stringContaining("it is a folder"),
    "it was not found",
  ]);
});

it("measures a photograph the way up that it is drawn", () => {
  const quarterTurn = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000", "hex");
  const turned = Buffer.concat([FILES.JPEG.subarray(0, 2), quarterTurn, FILES.JPEG.subarray(2)]);
  expect(picturesOf({ turned }).find("turned").size).toEqual({ width: 32, height: 64 });
});

it("finds one file by every spelling of its path", () => {
  const root = folderWith({ "app/a/b/c/d/car.png": FILES.PNG, "outside/car.png": FILES.PNG });
  symlinkSync(join(root, "outside"), join(root, "app/linked"), "junction");
  const pictures = new PictureFiles({ folders: [join(root, "app")] });
  const inside = ["a/b/c/d/car.png", "./a/b/c/d/car.png", "a\\b\\c\\d\\car.png", "/a/b/c/d/car.png", "A/b/C/d/Car.PNG"];
  for (const source of [...inside, "..\\outside\\car.png", "linked/car.png", join(root, "outside/car.png")]) {
    expect([source, pictures.find(source).size]).toEqual([source, SIZE]);
  }
});

it("has a raster paint a picture again once its file has changed", () => {
  const folder = folderWith({});
  const pictures = new PictureFiles({ folders: [folder] });
  const raster = createCanvasRaster({ pictures });
  const whole = { u0: 0, v0: 0, u1: 1, v1: 1, rgb: 0xffffff, alpha: 1 };
  const picture = pictureOf([{ kind: "image", source: "a.png", x: 0, y: 0, w: 9, h: 9, ...whole }]);
  expect([raster.pixel(picture, 0, 4), pictures.forgetChanged()]).toEqual([0xffff00ff, false]);
  writeFileSync(join(folder, "a.png"), blocks([["#f00"]]));
  expect([pictures.forgetChanged(), raster.pixel(picture, 0, 4)]).toEqual([true, 0xffff0000]);
  writeFileSync(join(folder, "a.png"), blocks([["#00f"]], 50));
  expect([pictures.forgetChanged(), raster.pixel(picture, 0, 4)]).toEqual([true, 0xff0000ff]);
});

it("reads many large pictures only once if they are drawn small", () => {
  const large = blocks([["#f00"]], 1024);
  const names = Array.from({ length: 40 }, (_, index) => `${index}.png`);
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, large])));
  const raster = createCanvasRaster({ pictures: new PictureFiles({ folders: [folder] }) });
  const whole = { kind: "image", y: 0, h: 9, u0: 0, v0: 0, u1: 1, v1: 1, rgb: 0xffffff, alpha: 1 };
  const row = (w) =>
    pictureOf(
      names.map((source, index) => ({ ...whole, source, x: index * w, w })),
      { width: 400 },
    );
  raster.png(row(9));
  for (const name of names) rmSync(join(folder, name));
  expect(names.map((_, index) => raster.pixel(row(10), 10 * index + 5, 5))).toEqual(names.map(() => 0xffff0000));
});
