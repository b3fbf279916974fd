import type { FieldValue } from "./reactions.ts";

/** Reads a field such as `Status.caption`. Undefined if there is no such thing now. */
export type ReadField = (field: string) => FieldValue | undefined;

/** A caption such as `Gold: 5, Lives: 3` has parts, which different reactions may change. */
const PART_SEPARATOR = /([,;|/-] +| {2,}| (?=\w+[=:]))/;
const PART_OF_FIELD = /^(.*)\[(\d+)\]$/s;
const PLACEHOLDER = /\{\{|\{([^{}]+\.\w+(?:\[\d+\])?)\}/g;
const NUMBER = /(?<![\w.])-?\d+(?:\.\d+)?|\d+/;

export function partsOf(caption: string): string[] {
  return caption.split(PART_SEPARATOR).filter((_, at) => at % 2 === 0);
}

/** `Summary.caption[2]` is the second part of `Summary.caption`. */
export function splitField(field: string): { whole: string; part: number | undefined } {
  const [, whole = field, part] = PART_OF_FIELD.exec(field) ?? [];
  return { whole, part: part === undefined ? undefined : Number(part) };
}

/** The element, scene or window that a field such as `Status.caption[2]` belongs to. */
export const ownerOf = (field: string): string => field.slice(0, Math.max(0, field.lastIndexOf(".")));

export function withPart(caption: string, part: number, text: string): string {
  return caption
    .split(PART_SEPARATOR)
    .map((piece, at) => (at === 2 * (part - 1) ? text : piece))
    .join("");
}

export const escapeBraces = (text: string): string => text.replaceAll("{", "{{");

/** Puts the fields' values in place of their names in braces. */
export function interpolate(template: FieldValue, read: ReadField): FieldValue {
  if (typeof template !== "string") return template;
  return template.replace(PLACEHOLDER, (_, field?: string) => (field === undefined ? "{" : String(read(field) ?? "")));
}

export function firstNumberIn(value: FieldValue | undefined): number {
  return Number(NUMBER.exec(String(value))?.[0]);
}

/** Adds to a number, or to the first number in a text, which keeps its decimals and its leading zeros. */
export function addTo(value: FieldValue | undefined, amount: number): FieldValue {
  if (typeof value === "number") return value + amount;
  return String(value ?? "").replace(NUMBER, (written) => {
    const sum = (Number(written) + amount).toFixed(written.split(".")[1]?.length ?? 0);
    return /^0\d/.test(written) ? sum.padStart(written.length, "0") : sum;
  });
}
