import { type Font, isFields, isList, isNumber, tableFont, toFloat, toInteger } from "../layout/index.ts";
import { readJson } from "./json.ts";

/** The metrics in a `font.json`; undefined when it has no list of advances. Throws if it is malformed. */
export function readFontFile(text: string, readDecimal: (written: string) => number): Font | undefined {
  if (!text.includes('"adv"')) return undefined;
  const file = readJson(text, readDecimal);
  if (!isFields(file)) return undefined;
  const advances = file.get("adv") ?? null;
  const codes = file.get("codes") ?? null;
  if (!isList(advances)) return undefined;
  if (![...advances, ...(isList(codes) ? codes : [])].every(isNumber))
    throw new Error("its adv and codes must hold only numbers");
  return tableFont({
    adv: advances.map(toFloat),
    codes: isList(codes) ? codes.map(toInteger) : undefined,
    first: file.has("first") ? toInteger(file.get("first")) : undefined,
  });
}
