import type { NamedValue } from "./format.ts";

/** Lists an object's fields as text. The inspector's page uses this too. */
export function namedValues(values: object): NamedValue[] {
  return Object.entries(values).map(([name, value]) => ({ name, value: String(value) }));
}
