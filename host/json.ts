import { printParseErrorCode, visit } from "jsonc-parser";
import { Float, MAX_NESTING, nestingMessage, type Value } from "../layout/index.ts";
import { copyOf } from "./quota.ts";

/** The message says what is wrong with the text, and where. */
export class JsonError extends Error {}

/** These keep a model, and the one that replaces it, within a small heap. */
const MAX_CONTAINERS = 1_000_000;
const MAX_VALUES = 3_000_000;

/**
 * Reads JSON as templates need it: keys keep their order, and `2.0` is a float where `2` is an int. Of two equal keys
 * the last wins in the outermost object and the first anywhere else, as in ludic.
 */
export function readJson(text: string): Value {
  const outer: (Value[] | Map<string, Value>)[] = [];
  const result: Value[] = [];
  let current: Value[] | Map<string, Value> = result;
  let key = "";
  let containers = 0;
  let values = 0;

  const add = (value: Value): void => {
    if (++values > MAX_VALUES) throw new JsonError(`the JSON has over the limit of ${MAX_VALUES} values`);
    if (Array.isArray(current)) current.push(value);
    else if (outer.length === 1 || !current.has(key)) current.set(key, value);
  };
  const open = (container: Value[] | Map<string, Value>): void => {
    if (++containers > MAX_CONTAINERS)
      throw new JsonError(`the JSON has over the limit of ${MAX_CONTAINERS} lists and objects`);
    add(container);
    if (outer.push(current) > MAX_NESTING) throw new JsonError(nestingMessage("the JSON is"));
    current = container;
  };
  const close = (): void => {
    current = outer.pop() ?? result;
  };
  visit(
    text,
    {
      onObjectBegin: () => open(new Map()),
      onArrayBegin: () => open([]),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty: (name) => {
        key = copyOf(name);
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
