import { join } from "node:path";
import type { Image } from "@napi-rs/canvas";
import * as v from "valibot";
import { glyphFinder } from "../../layout/text/font.ts";
import { describeFailure, readBytes, readText } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { decodePicture } from "./pictures.ts";

const positive = v.pipe(v.number(), v.gtValue(0));

const FontJson = v.object({
  adv: v.array(v.number()),
  codes: v.optional(v.array(v.number())),
  first: v.optional(v.number()),
  cols: v.optional(v.pipe(positive, v.integer()), 16),
  /** A square cell's side, and the size of an em, in pixels of the sheet. */
  cell: positive,
  em: positive,
  /** Ems from a cell's left edge to the pen, and from the baseline down to its bottom edge. */
  pad_x: v.optional(v.number(), 0.14),
  base_y: v.optional(v.number(), 0.3),
});

/** A game's baked font: a sheet of glyphs in square cells, row by row, and where they sit. */
export interface GameFont extends v.InferOutput<typeof FontJson> {
  readonly sheet: Image;
  glyphOf(codePoint: number): number;
}

/** Reads `font.json` and `font.png` from a folder. */
export function readGameFont(folder: string): GameFont {
  const metrics = readMetrics(join(folder, "font.json"));
  const sheetPath = join(folder, "font.png");
  const sheet = decodePicture(readBytes(sheetPath));
  if (!sheet) throw new SetupError(`cannot read ${sheetPath}: it is not a picture`);
  return { ...metrics, sheet, glyphOf: glyphFinder(metrics) };
}

function readMetrics(path: string): v.InferOutput<typeof FontJson> {
  const text = readText(path);
  try {
    return v.parse(FontJson, JSON.parse(text));
  } catch (cause) {
    const field = v.isValiError(cause) ? v.getDotPath(cause.issues[0]) : null;
    throw new SetupError(`${path}: ${field ? `${field}: ` : ""}${describeFailure(cause)}`, { cause });
  }
}
