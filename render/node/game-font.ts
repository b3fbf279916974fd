import { join } from "node:path";
import * as v from "valibot";
import { glyphFinder } from "../../layout/text/font.ts";
import { describeFailure, readBytes, readText } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { GameFont } from "../paint/easel.ts";
import { canvasPackage } from "./canvas-package.ts";
import { decodePicture } from "./decode-picture.ts";

const positive = v.pipe(v.number(), v.gtValue(0));

const FontJson = v.object({
  adv: v.array(v.number()),
  codes: v.optional(v.array(v.number())),
  first: v.optional(v.number()),
  cols: v.optional(v.pipe(positive, v.integer()), 16),
  cell: positive,
  em: positive,
  pad_x: v.optional(v.number(), 0.14),
  base_y: v.optional(v.number(), 0.3),
});

/** Reads `font.json` and `font.png` from a folder. */
export function readGameFont(folder: string): GameFont {
  const metrics = readAs(join(folder, "font.json"), readText, (text) => v.parse(FontJson, JSON.parse(text)));
  const sheet = new (canvasPackage().Image)();
  readAs(join(folder, "font.png"), readBytes, (file) => decodePicture(file, sheet));
  return { ...metrics, sheet, glyphOf: glyphFinder(metrics) };
}

function readAs<Content, Result>(path: string, read: (path: string) => Content, parse: (content: Content) => Result) {
  const content = read(path);
  try {
    return parse(content);
  } catch (cause) {
    const field = v.isValiError(cause) ? v.getDotPath(cause.issues[0]) : null;
    throw new SetupError(`${path}: ${field ? `${field}: ` : ""}${describeFailure(cause)}`, { cause });
  }
}
