import { f32 } from "./numbers.ts";

/** A 32-bit float. It is boxed because `2.0` and `2` divide differently; a plain number is an int. */
export class Float {
  readonly value: number;

  constructor(value: number) {
    this.value = f32(value);
  }
}

/** An object is a `Map`, which keeps its keys in written order and has no inherited names. */
export type Fields = ReadonlyMap<string, Value>;

/** What a template computes with. Values are never changed in place. */
export type Value = null | boolean | number | Float | string | readonly Value[] | Fields;

export const NO_FIELDS: Fields = new Map();

export function isList(value: Value): value is readonly Value[] {
  return Array.isArray(value);
}

export function isFields(value: Value): value is Fields {
  return value instanceof Map;
}

export function isNumber(value: Value | undefined): value is number | Float {
  return typeof value === "number" || value instanceof Float;
}

/** Gives the items of a list or the values of an object. Any other value has none. */
export function itemsOf(value: Value): readonly Value[] {
  if (isList(value)) return value;
  return isFields(value) ? [...value.values()] : [];
}

export function isTruthy(value: Value): boolean {
  return value instanceof Float ? value.value !== 0 : Boolean(value);
}

/** A flag is on when it is bare, or truthy and not the text `false`. */
export function isFlagOn(value: Value | undefined): boolean {
  return value !== undefined && (value === "" || (value !== "false" && isTruthy(value)));
}

/** Converts a value to a float. A string is never parsed, and gives 0. */
export function toFloat(value: Value | undefined): number {
  if (value instanceof Float) return value.value;
  return typeof value === "number" ? f32(value) : Number(value === true);
}

export function toInteger(value: Value | undefined): number {
  return typeof value === "number" ? value : Math.trunc(toFloat(value)) || 0;
}

/** Whether nothing could tell two values apart. Equal lists and objects may still count as different. */
export function isSameValue(a: Value | undefined, b: Value | undefined): boolean {
  return a === b || (a instanceof Float && b instanceof Float && a.value === b.value);
}
