import { MAX_NESTING } from "../limits.ts";
import { Cursor } from "../value/cursor.ts";
import { f32, leadingNumber } from "../value/numbers.ts";
import type { Length } from "./style.ts";

/** A plain number, or a length. */
export type Quantity = number | Length;

/** A mistake in `calc()`. Its message completes the sentence `calc() expected …`. */
export class CalcError extends Error {}

const FUNCTION = /(calc|min|max|clamp)\(/y;
const TERM = /[\d.]+[a-z%]*/y;
const UNITS = new Set(["px", "em", "rem", "vw", "vh"]);

export function isFunction(text: string): boolean {
  return /^(calc|min|max|clamp)\(/.test(text);
}

/** Evaluates `calc()`, `min()`, `max()` or `clamp()`. `toPixels` converts a number, with or without a unit. */
export function evaluateFunction(text: string, toPixels: (term: string | number) => number): Quantity {
  return new Calculator(text, toPixels).evaluate();
}

class Calculator extends Cursor {
  #depth = 0;
  readonly #toPixels: (term: string | number) => number;

  constructor(text: string, toPixels: (term: string | number) => number) {
    super(text);
    this.#toPixels = toPixels;
  }

  override skip(length: number): void {
    this.at += length;
    while (this.text[this.at] === " ") this.at++;
  }

  evaluate(): Quantity {
    const result = this.#factor();
    if (!this.ended) throw new CalcError("nothing after its closing )");
    return result;
  }

  #sum(): Quantity {
    let total = this.#product();
    for (let sign = this.match(/[+-]/y); sign; sign = this.match(/[+-]/y)) {
      const term = times(this.#product(), sign === "-" ? -1 : 1);
      if (typeof total === "number" && typeof term === "number") total = f32(total + term);
      else {
        const [a, b] = [this.#asLength(total), this.#asLength(term)];
        total = { pixels: f32(a.pixels + b.pixels), percent: f32(a.percent + b.percent) };
      }
    }
    return total;
  }

  #product(): Quantity {
    let total = this.#factor();
    for (let sign = this.match(/[*/]/y); sign; sign = this.match(/[*/]/y)) {
      total = sign === "*" ? multiply(total, this.#factor()) : divide(total, this.#factor());
    }
    return total;
  }

  #factor(): Quantity {
    if (this.ended) throw new CalcError("a value");
    const term = this.match(TERM);
    if (term !== undefined) return this.#term(term, term.replace(/^[\d.]+/, ""));
    if (++this.#depth > MAX_NESTING) throw new CalcError(`brackets nested no deeper than the limit of ${MAX_NESTING}`);
    const result = this.take("-") ? times(this.#factor(), -1) : this.#bracketed();
    this.#depth--;
    return result;
  }

  #term(text: string, unit: string): Quantity {
    if (unit === "") return leadingNumber(text);
    if (unit === "%") return { pixels: 0, percent: leadingNumber(text) };
    if (!UNITS.has(unit)) throw new CalcError(`a unit calc() knows, not ${unit}`);
    return { pixels: this.#toPixels(text), percent: 0 };
  }

  #bracketed(): Quantity {
    const name = this.take("(") ? "calc" : this.match(FUNCTION)?.slice(0, -1);
    if (name === undefined) throw new CalcError("a number");
    const first = this.#sum();
    const args = [first];
    while (name !== "calc" && this.take(",")) args.push(this.#sum());
    if (!this.take(")")) throw new CalcError("a closing )");
    return name === "calc" ? first : this.#compare(name, args);
  }

  #compare(name: string, args: readonly Quantity[]): Quantity {
    if (name === "clamp" && args.length !== 3) throw new CalcError("clamp(least, want, most)");
    const plain = args.every((arg) => typeof arg === "number");
    const numbers = plain ? args : args.map((arg) => withoutPercent(this.#asLength(arg), name));
    // clamp(least, want, most) is min(max(least, want), most).
    const result = numbers.reduce((a, b, index) =>
      name === "max" || (name === "clamp" && index === 1) ? Math.max(a, b) : Math.min(a, b),
    );
    return plain ? result : { pixels: result, percent: 0 };
  }

  #asLength(quantity: Quantity): Length {
    return typeof quantity === "number" ? { pixels: this.#toPixels(quantity), percent: 0 } : quantity;
  }
}

function withoutPercent({ pixels, percent }: Length, functionName: string): number {
  if (percent !== 0) throw new CalcError(`lengths in ${functionName}(), not a percentage`);
  return pixels;
}

function times(quantity: Quantity, factor: number): Quantity {
  if (typeof quantity === "number") return f32(quantity * factor);
  return { pixels: f32(quantity.pixels * factor), percent: f32(quantity.percent * factor) };
}

function multiply(a: Quantity, b: Quantity): Quantity {
  if (typeof b === "number") return times(a, b);
  if (typeof a === "number") return times(b, a);
  throw new CalcError("a plain number on one side of *");
}

function divide(a: Quantity, b: Quantity): Quantity {
  if (b === 0) throw new CalcError("a number that is not 0 after /");
  if (typeof b === "number") return times(a, f32(1 / b));
  if (typeof a !== "number" && a.percent === 0 && b.percent === 0 && b.pixels !== 0) return f32(a.pixels / b.pixels);
  throw new CalcError("a plain number, or a length under a length, after /");
}
