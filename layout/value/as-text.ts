import { f32, roundHalfAway } from "./numbers.ts";
import { Float, isFields, isList, type Value } from "./value.ts";

/** How `writeJson` spells the two things that JSON writers disagree on. */
export interface JsonSpelling {
  quote(text: string): string;
  float(value: number): string;
}

/** Writes JSON with no spaces and with keys in their order. */
export function writeJson(value: Value, spelling: JsonSpelling): string {
  if (typeof value === "string") return spelling.quote(value);
  if (value instanceof Float) return spelling.float(value.value);
  if (isList(value)) return `[${value.map((item) => writeJson(item, spelling)).join(",")}]`;
  if (!isFields(value)) return String(value);
  return `{${Array.from(value, ([key, item]) => `${spelling.quote(key)}:${writeJson(item, spelling)}`).join(",")}}`;
}

const IN_TEMPLATES: JsonSpelling = {
  quote: (text) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`,
  float: (value) => floatText(value) + (Number.isInteger(value) ? ".0" : ""),
};

/** Gives the text of a value that stands alone, or is joined to a string with `+`. */
export function plainText(value: Value | undefined): string {
  if (typeof value === "string") return value;
  if (value === null || value === undefined) return "";
  return value instanceof Float ? floatText(value.value) : writeJson(value, IN_TEMPLATES);
}

/** Gives the text of a value in a hole that has other text beside it. There a float gets one decimal. */
export function sentenceText(value: Value): string {
  return value instanceof Float ? String(roundHalfAway(f32(value.value * 10)) / 10) : plainText(value);
}

/** Below this a float is written with an exponent. */
const SMALLEST_WITHOUT_EXPONENT = 1e-4;
const DIGITS_THAT_ALWAYS_READ_BACK = 9;

/** Writes a whole float as an int, and any other as the shortest decimal that reads back as the same float. */
export function floatText(value: number): string {
  if (Number.isInteger(value) || !Number.isFinite(value)) return String(value);
  let digits = 1;
  while (digits < DIGITS_THAT_ALWAYS_READ_BACK && f32(Number(value.toPrecision(digits))) !== value) digits++;
  const shortest = Number(value.toPrecision(digits));
  if (Math.abs(shortest) >= SMALLEST_WITHOUT_EXPONENT) return String(shortest);
  return shortest.toExponential().replace(/e-(\d)$/, "e-0$1");
}
