import { Refusal } from "../refusal.ts";

const SHORT_ESCAPES = new Map([
  ['"', '\\"'],
  ["\\", "\\\\"],
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
]);
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that the protocol escapes
const ESCAPED = /["\\\x00-\x1f]/g;

/** The protocol's quoting. `JSON.stringify` differs: it writes `\b` and `\f`. */
export function quote(text: string): string {
  if (text.search(ESCAPED) < 0) return `"${text}"`;
  return `"${text.replace(ESCAPED, (mark) => SHORT_ESCAPES.get(mark) ?? `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`)}"`;
}

export const failLine = (why: string): string => `fail ${quote(why)}\n`;

export type WriteReal = (value: number) => string;

const LARGEST_WITH_DECIMALS = 2_000_000;
/** Most coordinates have only these bits, and no way of rounding changes such a number. */
const SMALL_WHOLE_NUMBERS = 0x1fff;
const FRACTIONS = Array.from({ length: 1000 }, (_, index) => String(index / 1000).slice(1));

/** `thousandthsOf` rounds a magnitude. The document and the real host round differently. */
export function realWriter(thousandthsOf: (magnitude: number) => number): WriteReal {
  return (value) => {
    if (value === (value & SMALL_WHOLE_NUMBERS)) return `${value}`;
    const magnitude = Math.abs(value);
    if (!(magnitude <= LARGEST_WITH_DECIMALS)) return Number.isFinite(value) ? String(BigInt(Math.trunc(value))) : "0";
    const thousandths = thousandthsOf(magnitude);
    const text = `${Math.trunc(thousandths / 1000)}${FRACTIONS[thousandths % 1000]}`;
    return value < 0 && thousandths !== 0 ? `-${text}` : text;
  };
}

/** A colour that is unset is black. */
export function writeRgb(rgb: number): string {
  return `#${(Math.max(rgb, 0) || 0).toString(16).padStart(6, "0")}`;
}

export function writeInk(rgb: number, alpha: number, real: WriteReal): string {
  return `${writeRgb(rgb)} ${real(alpha)}`;
}

/** Many elements can repeat one long text, so a reply could be far larger than all that was sent. */
const MAX_REPLY_CHARACTERS = 100_000_000;

export function checkReplyLength(length: number): void {
  if (length > MAX_REPLY_CHARACTERS)
    throw new Refusal(`the reply is over the limit of ${MAX_REPLY_CHARACTERS} characters`);
}
