import { type Font, tableFont } from "../layout/index.ts";
import type { Dialect } from "../protocol/preview/dialect.ts";

/** Parsing JSON takes up to 20 times its length in memory. */
const MAX_CHARACTERS = 8_000_000;

/** The metrics in a `font.json`; undefined when it has no list of advances. Throws if it is malformed. */
export function readFontFile(text: string, { readNumber, exactWidths }: Dialect): Font | undefined {
  if (text.includes("\0")) throw new Error("it is UTF-16 or not text; save it as UTF-8");
  if (!text.includes('"adv"')) return undefined;
  if (text.length > MAX_CHARACTERS) throw new Error(`it is over the limit of ${MAX_CHARACTERS} characters`);
  const { adv, codes = [], first }: Record<string, unknown> = JSON.parse(text);
  if (!Array.isArray(adv)) return undefined;
  if (!isNumbers(adv) || !isNumbers(codes) || (first !== undefined && typeof first !== "number")) {
    throw new Error("its adv, codes and first must hold only numbers");
  }
  return tableFont({ adv: adv.map((advance) => readNumber(String(advance))), codes, first }, exactWidths);
}

function isNumbers(value: unknown): value is number[] {
  return Array.isArray(value) && value.every(Number.isFinite);
}
