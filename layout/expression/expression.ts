import { MAX_NESTING, nestingMessage } from "../limits.ts";
import type { Place } from "../source.ts";
import { leadingNumber } from "../value/numbers.ts";
import { COMPARISONS, type OperatorTable, PRODUCTS, SUMS, subtract } from "../value/operators.ts";
import { Float, isTruthy, type Value } from "../value/value.ts";
import {
  callBuiltIn,
  callClass,
  chain,
  type Evaluate,
  type Operation,
  readField,
  readItem,
  readName,
} from "./operations.ts";
import { ALWAYS, bitOf, type NameBits } from "./reads.ts";
import type { Scanner } from "./scanner.ts";

const NUMBER = /\d+(\.\d+)?/y;
const KEYWORDS = new Map<string, Value>([
  ["true", true],
  ["false", false],
  ["null", null],
]);

/** Compiles an expression to closures. The methods run from the loosest operator to the tightest. */
export class ExpressionParser {
  /** The names that the expressions parsed so far read. */
  reads: NameBits = 0;
  #depth = 0;
  #lastLiteral: { readonly evaluate: Evaluate; readonly value: Value } | undefined;
  readonly #scanner: Scanner;
  readonly #at: Place;

  constructor(scanner: Scanner, at: Place) {
    this.#scanner = scanner;
    this.#at = at;
  }

  expression(): Evaluate {
    return this.#nested(() => this.#conditional());
  }

  /** Gives the value of the expression just parsed, if it was one literal and nothing more. */
  literalOf(evaluate: Evaluate): Value | undefined {
    return this.#lastLiteral?.evaluate === evaluate ? this.#lastLiteral.value : undefined;
  }

  #nested(parse: () => Evaluate): Evaluate {
    if (this.#depth > MAX_NESTING) {
      this.#scanner.fail(nestingMessage("an expression is"));
      return () => null;
    }
    this.#depth++;
    const evaluate = parse();
    this.#depth--;
    return evaluate;
  }

  #conditional(): Evaluate {
    const test = this.#logical("or", "||", () => this.#logical("and", "&&", () => this.#negation()));
    if (!this.#scanner.take("?")) return test;
    const whenTrue = this.expression();
    this.#scanner.require(":");
    const whenFalse = this.expression();
    return (scope) => (isTruthy(test(scope)) ? whenTrue(scope) : whenFalse(scope));
  }

  /** `and` and `or` short-circuit, and give a bool rather than one of their operands. */
  #logical(word: "or" | "and", sign: string, operand: () => Evaluate): Evaluate {
    const first = operand();
    const operations: Operation[] = [];
    const settledBy = word === "or";
    while (this.#scanner.takeWord(word) || this.#scanner.take(sign)) {
      const next = operand();
      operations.push((value, scope) => (isTruthy(value) === settledBy ? settledBy : isTruthy(next(scope))));
    }
    return chain(first, operations);
  }

  /** `not` is looser than a comparison, and comparisons do not chain. */
  #negation(): Evaluate {
    if (!this.#scanner.takeWord("not") && !this.#scanner.take("!")) {
      return this.#binary(COMPARISONS, () => this.#binary(SUMS, () => this.#binary(PRODUCTS, () => this.#signed())), 1);
    }
    const operand = this.#nested(() => this.#negation());
    return (scope) => !isTruthy(operand(scope));
  }

  #binary(table: OperatorTable, operand: () => Evaluate, most = Number.POSITIVE_INFINITY): Evaluate {
    const first = operand();
    const operations: Operation[] = [];
    while (operations.length < most && !this.#scanner.ended) {
      const apply = table.find(([sign]) => this.#scanner.take(sign))?.[1];
      if (!apply) break;
      const next = operand();
      operations.push((value, scope) => {
        const result = apply(value, next(scope));
        if (typeof result === "string") scope.owner.budget.spend(result.length);
        return result;
      });
    }
    return chain(first, operations);
  }

  #signed(): Evaluate {
    if (!this.#scanner.take("-")) return this.#access();
    const operand = this.#nested(() => this.#signed());
    return (scope) => subtract(0, operand(scope));
  }

  #access(): Evaluate {
    const first = this.#operand();
    const operations: Operation[] = [];
    for (;;) {
      if (this.#scanner.take(".")) operations.push(readField(this.#scanner.name(), this.#at));
      else if (this.#scanner.take("[")) {
        operations.push(readItem(this.expression()));
        this.#scanner.require("]");
      } else return chain(first, operations);
    }
  }

  #operand(): Evaluate {
    const scanner = this.#scanner;
    const string = scanner.string();
    if (string !== undefined) return this.#literal(string);
    if (scanner.take("(")) {
      const inner = this.expression();
      scanner.require(")");
      return inner;
    }
    const digits = scanner.match(NUMBER);
    if (digits) return this.#literal(digits.includes(".") ? new Float(leadingNumber(digits)) : Number(digits) | 0);
    const name = scanner.name();
    const keyword = KEYWORDS.get(name);
    if (keyword !== undefined) return this.#literal(keyword);
    if (!scanner.take("(")) {
      this.reads |= bitOf(name);
      return readName(name, this.#at);
    }
    const args = this.#arguments();
    const builtIn = callBuiltIn(name, args);
    if (!builtIn) this.reads |= ALWAYS;
    return builtIn ?? callClass(name, args);
  }

  #arguments(): Evaluate[] {
    const args: Evaluate[] = [];
    if (this.#scanner.take(")")) return args;
    do args.push(this.expression());
    while (this.#scanner.take(","));
    this.#scanner.require(")", "',' or ')'");
    return args;
  }

  #literal(value: Value): Evaluate {
    this.#lastLiteral = { evaluate: () => value, value };
    return this.#lastLiteral.evaluate;
  }
}
