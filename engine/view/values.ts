import { Float, floatText, isFields, isList, MAX_NESTING, nestingMessage, type Value } from "../../layout/index.ts";
import { Refusal } from "../../protocol/refusal.ts";

/** What a script or `app.json` gives, as a template sees it. Anything JSON could not hold is null. */
export function toValue(given: unknown, depth = 0): Value {
  if (depth > MAX_NESTING) throw new Refusal(nestingMessage("a value is"));
  if (typeof given === "string" || typeof given === "boolean") return given;
  if (typeof given === "number") return (given | 0) === given ? given | 0 : new Float(given);
  if (typeof given !== "object" || given === null) return null;
  if (Array.isArray(given)) return given.map((item) => toValue(item, depth + 1));
  return new Map(Object.entries(given).map(([name, item]) => [name, toValue(item, depth + 1)]));
}

export function fromValue(value: Value): unknown {
  if (value instanceof Float) return Number(floatText(value.value));
  if (isList(value)) return value.map(fromValue);
  return isFields(value) ? Object.fromEntries(Array.from(value, ([name, item]) => [name, fromValue(item)])) : value;
}
