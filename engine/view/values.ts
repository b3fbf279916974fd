import { Float, floatText, isFields, isList, MAX_NESTING, nestingMessage, type Value } from "../../layout/index.ts";
import { Refusal } from "../../protocol/refusal.ts";

/** A script can put one list into a value many times over, and each use is copied. */
const MAX_CONTAINERS = 2_000_000;

/** Turns what a script or `app.json` gives into what a template sees. Anything JSON could not hold becomes null. */
export function toValue(given: unknown, depth = 0, seen = { containers: 0 }): Value {
  if (depth > MAX_NESTING) throw new Refusal(nestingMessage("a value is"));
  if (typeof given === "string" || typeof given === "boolean") return given;
  if (typeof given === "number") return (given | 0) === given ? given | 0 : new Float(given);
  if (typeof given !== "object" || given === null) return null;
  if (++seen.containers > MAX_CONTAINERS)
    throw new Refusal(`a value is limited to ${MAX_CONTAINERS} lists and objects`);
  if (Array.isArray(given)) return given.map((item) => toValue(item, depth + 1, seen));
  return new Map(Object.entries(given).map(([name, item]) => [name, toValue(item, depth + 1, seen)]));
}

export function fromValue(value: Value): unknown {
  if (value instanceof Float) return Number(floatText(value.value));
  if (isList(value)) return value.map(fromValue);
  return isFields(value) ? Object.fromEntries(Array.from(value, ([name, item]) => [name, fromValue(item)])) : value;
}
