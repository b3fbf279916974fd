import { Refusal } from "../../protocol/refusal.ts";

export type SlotValue = string | number | boolean;

/** A variable or a field. The type of what it holds decides how a new value is read. */
export interface Slot {
  get(): SlotValue;
  set(value: SlotValue): void;
}

export function readBoolean(text: string): boolean | undefined {
  if (/^(true|on|yes|1)$/i.test(text)) return true;
  return /^(false|off|no|0)$/i.test(text) ? false : undefined;
}

/** Reads what follows the `=` as a value of the same type as `current`. */
export function readLike(current: SlotValue, text: string, evaluate: (expression: string) => number): SlotValue {
  if (typeof current === "number") return evaluate(text);
  if (typeof current === "string") return unquoted(text);
  const flag = readBoolean(text.trim());
  if (flag === undefined) throw new Refusal(`expected true or false, found ${text.trim() || "nothing"}`);
  return flag;
}

/** Removes a text's quotes, which count only if it starts with one. Inside them, two quotes stand for one. */
function unquoted(text: string): string {
  return text.startsWith('"') ? text.slice(1).replace(/""?/g, (quotes) => quotes.slice(1)) : text;
}
