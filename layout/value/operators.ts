import { checkTextLength } from "../limits.ts";
import { plainText } from "./as-text.ts";
import { f32 } from "./numbers.ts";
import { Float, isNumber, toFloat, type Value } from "./value.ts";

export type Operator = (a: Value, b: Value) => Value;
type Arithmetic = (a: number, b: number) => number;

/** Two ints give a wrapping int; anything else is computed in floats. */
function arithmetic(onInts: Arithmetic, onFloats: Arithmetic = onInts): Operator {
  return (a, b) =>
    typeof a === "number" && typeof b === "number" ? onInts(a, b) | 0 : new Float(onFloats(toFloat(a), toFloat(b)));
}

const sum = arithmetic((a, b) => a + b);
export const subtract = arithmetic((a, b) => a - b);

function add(a: Value, b: Value): Value {
  if (typeof a !== "string" && typeof b !== "string") return sum(a, b);
  const joined = plainText(a) + plainText(b);
  checkTextLength(joined.length);
  return joined;
}

/** A list or an object equals nothing, not even itself. */
function equals(a: Value, b: Value): boolean {
  if (typeof a === "number" && typeof b === "number") return a === b;
  if (isNumber(a) && isNumber(b)) return toFloat(a) === toFloat(b);
  return a === b && (a === null || typeof a !== "object");
}

/** In each table a sign comes before any shorter one that it starts with. */
export type OperatorTable = readonly (readonly [sign: string, apply: Operator])[];

export const COMPARISONS: OperatorTable = [
  ["==", equals],
  ["!=", (a, b) => !equals(a, b)],
  ["<=", (a, b) => toFloat(a) <= toFloat(b)],
  [">=", (a, b) => toFloat(a) >= toFloat(b)],
  ["<", (a, b) => toFloat(a) < toFloat(b)],
  [">", (a, b) => toFloat(a) > toFloat(b)],
];

export const SUMS: OperatorTable = [
  ["+", add],
  ["-", subtract],
];

export const PRODUCTS: OperatorTable = [
  ["*", arithmetic(Math.imul, (a, b) => a * b)],
  ["/", arithmetic((a, b) => (b === 0 ? 0 : a / b))],
  [
    "%",
    arithmetic(
      (a, b) => a % b,
      (a, b) => (b === 0 ? 0 : a - f32(b * Math.trunc(f32(a / b)))),
    ),
  ],
];
