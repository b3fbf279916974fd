import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { BUNDLED_FONT_FILES } from "../../render/node/bundled-font.ts";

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

const glyphs = readCharacterMap();
const files = BUNDLED_FONT_FILES;
mkdirSync(dirname(files.face()), { recursive: true });
writeFileSync(files.face(), face);
writeFileSync(files.metrics(), JSON.stringify({ codes: [...glyphs.keys()], adv: readAdvances(glyphs.values()) }));
copyFileSync(resolve("@expo-google-fonts/noto-sans/LICENSE_FONT"), files.licence());
