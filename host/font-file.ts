import { type Font, tableFont } from "../layout/index.ts";
import type { Dialect } from "./dialect.ts";

/** The metrics in a `font.json`; undefined when it has no list of advances. Throws if it is malformed. */
export function readFontFile(text: string, { readNumber, exactWidths }: Dialect): Font | undefined {
  if (!text.includes('"adv"')) return undefined;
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
