import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { BUNDLED_FONT_FILES, defaultFontFolder, FONT_FAMILY } from "../../render/node/bundled-font.ts";
import { canvasPackage } from "../../render/node/canvas-package.ts";

const { resolve } = createRequire(import.meta.url);
const face = readFileSync(resolve("@expo-google-fonts/noto-sans/400Regular/NotoSans_400Regular.ttf"));

/** Where a TrueType table starts. */
function tableOffset(tag: string): number {
  const records = Array.from({ length: face.readUInt16BE(4) }, (_, index) => 12 + 16 * index);
  const record = records.find((at) => face.toString("latin1", at, at + 4) === tag);
  if (record === undefined) throw new Error(`the font has no ${tag} table`);
  return face.readUInt32BE(record + 8);
}

/** Code point to glyph, from the character map that covers all of Unicode (format 12). */
function readCharacterMap(): Map<number, number> {
  const cmap = tableOffset("cmap");
  const subtable = Array.from(
    { length: face.readUInt16BE(cmap + 2) },
    (_, index) => cmap + face.readUInt32BE(cmap + 8 + 8 * index),
  ).find((at) => face.readUInt16BE(at) === 12);
  if (subtable === undefined) throw new Error("the font has no character map of format 12");

  const glyphs = new Map<number, number>();
  for (let group = 0; group < face.readUInt32BE(subtable + 12); group++) {
    const at = subtable + 16 + 12 * group;
    const first = face.readUInt32BE(at);
    for (let code = first; code <= face.readUInt32BE(at + 4); code++) {
      glyphs.set(code, face.readUInt32BE(at + 8) + code - first);
    }
  }
  return glyphs;
}

function readAdvances(glyphs: Iterable<number>): number[] {
  const unitsPerEm = face.readUInt16BE(tableOffset("head") + 18);
  // Glyphs past the last metric share its advance.
  const lastMetric = face.readUInt16BE(tableOffset("hhea") + 34) - 1;
  const metrics = tableOffset("hmtx");
  return Array.from(glyphs, (glyph) => face.readUInt16BE(metrics + 4 * Math.min(glyph, lastMetric)) / unitsPerEm);
}

/** The code points of ludic's default font, as ranges. It measures and draws any other as `?`. */
const DEFAULT_FONT_RANGES =
  "32-126 160-383 536-539 710-711 728-733 900-906 908 910-929 931-974 1024-1119 1168-1169 " +
  "8211-8212 8216-8222 8224-8226 8230 8240 8249-8250 8364 8378 8470 8482 8722";
const GRID = { size: 48, cols: 32, rows: 17, cell: 64, em: 48, pad_x: 0.14583, base_y: 0.3125, first: 32 };

/** Draws each code point in white in its cell, for a studio that paints text from the folder that `hello` names. */
function bakeSheet(codes: readonly number[]): Buffer {
  const { cols, rows, cell, em, pad_x, base_y } = GRID;
  const sheet = canvasPackage().createCanvas(cols * cell, rows * cell);
  const context = Object.assign(sheet.getContext("2d"), {
    font: `${em}px ${FONT_FAMILY}`,
    fillStyle: "#fff",
    lang: "en",
  });
  for (const [glyph, code] of codes.entries()) {
    const [left, top] = [(glyph % cols) * cell, Math.floor(glyph / cols) * cell];
    context.fillText(String.fromCodePoint(code), left + pad_x * em, top + cell - base_y * em);
  }
  return sheet.encodeSync("png", { compressionLevel: 3, filters: canvasPackage().PngFilter.None });
}

const glyphs = readCharacterMap();
const metricsOf = (codes: number[]) => ({ codes, adv: readAdvances(codes.map((code) => glyphs.get(code) ?? 0)) });
const defaultCodes = DEFAULT_FONT_RANGES.split(" ").flatMap((range) => {
  const [first = 0, last = first] = range.split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
});

const files = BUNDLED_FONT_FILES;
const baked = defaultFontFolder();
mkdirSync(baked, { recursive: true });
writeFileSync(files.face(), face);
writeFileSync(files.metrics(), JSON.stringify(metricsOf([...glyphs.keys()])));
copyFileSync(resolve("@expo-google-fonts/noto-sans/LICENSE_FONT"), files.licence());
writeFileSync(join(baked, "font.json"), JSON.stringify({ name: "Noto Sans", ...GRID, ...metricsOf(defaultCodes) }));
writeFileSync(join(baked, "font.png"), bakeSheet(defaultCodes));
