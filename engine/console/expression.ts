import { MAX_NESTING } from "../../layout/index.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { roundToEven } from "../../protocol/robot/numbers.ts";

type Operator = (left: number, right: number) => number;

/** The operators, from those that bind most loosely to the tightest. A comparison gives 1 or 0. */
const LEVELS: readonly ReadonlyMap<string, Operator>[] = [
  new Map<string, Operator>([
    ["=", (a, b) => Number(a === b)],
    ["<>", (a, b) => Number(a !== b)],
    ["<", (a, b) => Number(a < b)],
    [">", (a, b) => Number(a > b)],
    ["<=", (a, b) => Number(a <= b)],
    [">=", (a, b) => Number(a >= b)],
  ]),
  new Map<string, Operator>([
    ["+", (a, b) => a + b],
    ["-", (a, b) => a - b],
  ]),
  new Map<string, Operator>([
    ["*", (a, b) => a * b],
    ["/", (a, b) => a / b],
  ]),
];

const unary =
  (apply: (value: number) => number) =>
  ([value = Number.NaN]: number[]) =>
    apply(value);

const FUNCTIONS = new Map<string, (values: number[]) => number>([
  ["min", (values) => values.reduce((a, b) => Math.min(a, b))],
  ["max", (values) => values.reduce((a, b) => Math.max(a, b))],
  ["round", unary(roundToEven)],
  ["trunc", unary(Math.trunc)],
  ["frac", unary((value) => value % 1)],
  ["abs", unary(Math.abs)],
  ["sqr", unary((value) => value * value)],
  ["sqrt", unary(Math.sqrt)],
  ["sin", unary(Math.sin)],
  ["cos", unary(Math.cos)],
]);

/** A name may be a whole path: `Menu\Play.children[0].width`. */
const TOKEN = /\$[\da-f]+|\d+\.?\d*|\.\d+|[\p{L}_][\p{L}\d_\\.[\]]*|<>|<=|>=|\S/giu;

/** Works out a `cmd` expression. `valueNamed` gives a variable or a field, and throws if there is none. */
export function evaluate(text: string, valueNamed: (name: string) => number): number {
  const tokens: readonly string[] = text.match(TOKEN) ?? [];
  let next = 0;
  const refuse = (wanted: string) => new Refusal(`expected ${wanted}, found ${tokens[next] ?? "the end"}`);
  const take = (token: string) => tokens[next] === token && ++next > 0;
  const closed = <Result>(inside: Result): Result => {
    if (!take(")")) throw refuse(")");
    return inside;
  };

  function binary(level: number, depth: number): number {
    const operators = LEVELS[level];
    if (!operators) return operand(depth);
    let value = binary(level + 1, depth);
    for (let apply = operators.get(tokens[next] ?? ""); apply; apply = operators.get(tokens[next] ?? "")) {
      next++;
      value = apply(value, binary(level + 1, depth));
    }
    return value;
  }

  function operand(depth: number): number {
    if (depth > MAX_NESTING) throw new Refusal(`an expression is limited to ${MAX_NESTING} levels of nesting`);
    if (take("-")) return -operand(depth + 1);
    if (take("+")) return operand(depth + 1);
    if (take("(")) return closed(binary(0, depth + 1));
    const token = tokens[next] ?? "";
    if (!/^([\p{L}\d_]|[$.].)/u.test(token)) throw refuse("a number or a name");
    next++;
    if (token.startsWith("$")) return Number.parseInt(token.slice(1), 16);
    if (/^[\d.]/.test(token)) return Number(token);
    return take("(") ? call(token, depth + 1) : valueNamed(token);
  }

  function call(name: string, depth: number): number {
    const apply = FUNCTIONS.get(name.toLowerCase());
    if (!apply) throw new Refusal(`unknown function: ${name} (expected ${[...FUNCTIONS.keys()].join(", ")})`);
    const values = [binary(0, depth)];
    while (take(",")) values.push(binary(0, depth));
    return apply(closed(values));
  }

  const value = binary(0, 0);
  if (next < tokens.length) throw refuse("an operator");
  if (!Number.isFinite(Math.fround(value))) throw new Refusal("the result is not a finite number");
  return value + 0;
}
