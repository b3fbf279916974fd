import { printParseErrorCode, visit } from "jsonc-parser";
import { Float, isFields, isList, isSameValue, MAX_NESTING, nestingMessage, type Value } from "../layout/index.ts";
import { copyOf } from "./quota.ts";

/** The message says what is wrong with the text, and where. */
export class JsonError extends Error {}

/** These limits keep a model, and the one that replaces it, within a small heap. */
const MAX_CONTAINERS = 1_000_000;
const MAX_VALUES = 3_000_000;

/** A list or an object that is being read. */
interface OpenContainer {
  readonly items: Value[] | Map<string, Value>;
  /** The key whose value comes next, in an object. */
  key: string;
  /** What the earlier value had at this place, or null. */
  readonly before: Value;
}

/**
 * Reads JSON as templates need it: keys keep their order, and `2.0` is a float where `2` is an int. Of two equal keys
 * the last wins in the outermost object and the first anywhere else, as in ludic.
 *
 * A list or an object that equals the one at the same place in `before` is replaced by that one as soon as it is read.
 * A frame then rebuilds only what has changed, and a large model is never held twice.
 */
export function readJson(text: string, before: Value = null): Value {
  const result: Value[] = [];
  const outer: OpenContainer[] = [];
  let current: OpenContainer = { items: result, key: "", before: [before] };
  let containers = 0;
  let values = 0;

  const add = (value: Value): void => {
    const { items, key } = current;
    if (++values > MAX_VALUES) throw new JsonError(`the JSON has over the limit of ${MAX_VALUES} values`);
    if (Array.isArray(items)) items.push(value);
    else if (outer.length === 1 || !items.has(key)) items.set(key, value);
  };
  const open = (items: OpenContainer["items"]): void => {
    if (++containers > MAX_CONTAINERS)
      throw new JsonError(`the JSON has over the limit of ${MAX_CONTAINERS} lists and objects`);
    if (outer.push(current) > MAX_NESTING) throw new JsonError(nestingMessage("the JSON is"));
    current = { items, key: "", before: earlierItem(current) };
  };
  const close = (): void => {
    const closed = current;
    current = outer.pop() ?? closed;
    add(hasSameItems(closed.items, closed.before) ? closed.before : closed.items);
  };
  visit(
    text,
    {
      onObjectBegin: () => open(new Map()),
      onArrayBegin: () => open([]),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty: (name) => {
        current.key = copyOf(name);
      },
      onLiteralValue: (value: string | number | boolean | null, offset, length) => {
        const written = typeof value === "number" ? text.slice(offset, offset + length) : "";
        const isFloat = written !== "" && (/[.eE]/.test(written) || !Number.isSafeInteger(value));
        add(isFloat ? new Float(Number(written)) : typeof value === "string" ? copyOf(value) : value);
      },
      onError: (code, offset) => {
        const reason = printParseErrorCode(code)
          .replace(/\B[A-Z]/g, " $&")
          .toLowerCase();
        throw new JsonError(`malformed JSON: ${reason} at character ${offset + 1}`);
      },
    },
    { disallowComments: true },
  );
  return result[0] ?? null;
}

/** Gives what the earlier value had where a container's next item goes. */
function earlierItem({ items, key, before }: OpenContainer): Value {
  if (Array.isArray(items)) return (isList(before) && before[items.length]) || null;
  return (isFields(before) && before.get(key)) || null;
}

function hasSameItems(items: OpenContainer["items"], before: Value): boolean {
  if (Array.isArray(items))
    return isList(before) && items.length === before.length && items.every((item, at) => isSameValue(item, before[at]));
  if (!isFields(before) || items.size !== before.size) return false;
  const keysBefore = before.keys();
  for (const [key, item] of items)
    if (key !== keysBefore.next().value || !isSameValue(item, before.get(key))) return false;
  return true;
}
