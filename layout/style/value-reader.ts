import type { Sides } from "../shapes.ts";
import type { Place } from "../source.ts";
import { f32, leadingNumber } from "../value/numbers.ts";
import { splitOutsideBrackets } from "../value/strings.ts";
import { CalcError, evaluateFunction, isFunction, type Quantity } from "./calc.ts";
import { type Color, DEFAULT_TEXT_COLOR, readColor } from "./color.ts";
import { type StyleValue, textOf } from "./declarations.ts";
import { AUTO, allSides, BASE_FONT_SIZE, type Dimension, FILL, type Length, type Viewport } from "./style.ts";

/** What the values of one declaration are read against. */
export interface ReadingContext {
  readonly viewport: Viewport;
  /** The product of the element's `zoom` and its ancestors'. */
  readonly zoom: number;
  /** The size of an `em`. */
  readonly fontSize: number;
  /** The property, by the name that messages give it. */
  readonly property: string;
  readonly at: Place | undefined;
  complain(message: string): void;
  /** Is told of what ludic accepts in silence but hardly anyone means. */
  readonly warn?: ((message: string) => void) | undefined;
}

/** ludic stores `fill` as this length, and so reads this length as `fill`. */
const FILL_LENGTH = -1;
const NOTHING: Length = { pixels: 0, percent: 0 };

/** The ways a property can read its value. Most bad values quietly become 0, as in ludic. */
export class ValueReader {
  constructor(readonly context: ReadingContext) {}

  number(value: StyleValue): number {
    if (typeof value === "number") return value;
    if (!/^-?\.?\d/.test(value)) this.context.warn?.(`"${value}" is not a number, so it counts as 0`);
    return leadingNumber(value);
  }

  /** Reads a number whose unit is how the text ends. Any unknown ending, even `%`, means design pixels. */
  unit(value: StyleValue): number {
    const { viewport, zoom, fontSize, warn } = this.context;
    const amount = this.number(value);
    if (typeof value === "string") {
      if (value.endsWith("rem")) return f32(amount * f32(f32(BASE_FONT_SIZE * viewport.scale) * zoom));
      if (value.endsWith("em")) return f32(amount * fontSize);
      if (value.endsWith("vw")) return f32(f32(amount * viewport.width) / 100);
      if (value.endsWith("vh")) return f32(f32(amount * viewport.height) / 100);
      if (warn && amount !== 0 && !/^[-\d.]+(px)?$/.test(value)) warn(`"${value}" counts as ${textOf(amount)}px`);
    }
    return f32(f32(amount * viewport.scale) * zoom);
  }

  length(value: StyleValue): number {
    if (typeof value === "number") return this.unit(value);
    if (isFunction(value)) return this.#functionLength(value);
    if (value === "fill") return FILL_LENGTH;
    // These words mean "no limit" for a minimum or a maximum, so there they deserve no warning.
    if ((value === "auto" || value === "none") && /^(min|max)-/.test(this.context.property)) return 0;
    if (!value.endsWith("%")) return this.unit(value);
    this.context.warn?.(`"${value}" counts as 0: this property takes no percentage`);
    return 0;
  }

  sides(value: StyleValue): Sides {
    if (typeof value === "number") return allSides(this.unit(value));
    const words = splitOutsideBrackets(value, " ").slice(0, 4);
    const [top = 0, right = top, bottom = top, left = right] = words.map((word) =>
      isFunction(word) ? this.#functionLength(word) : this.unit(word),
    );
    return { top, right, bottom, left };
  }

  size(value: StyleValue): Dimension {
    if (value === "auto" || value === "fit" || value === "") return AUTO;
    const extent = this.#extent(value);
    if (!extent) return AUTO;
    const { pixels, percent } = extent;
    if (percent > 0) return { mode: "percent", pixels, percent };
    if (pixels < 0 && !isFunction(textOf(value))) return pixels === FILL_LENGTH ? FILL : AUTO;
    return { mode: "fixed", pixels: Math.max(pixels, 0), percent: 0 };
  }

  inset(value: StyleValue): Length | undefined {
    return value === "auto" ? undefined : (this.#extent(value) ?? NOTHING);
  }

  /** Gives the value if it is one of the words, and otherwise the first of them. */
  word<Word extends string>(value: StyleValue, words: readonly [Word, ...Word[]]): Word {
    const word = words.find((known) => known === value);
    if (!word) this.context.warn?.(`"${value}" counts as ${words[0]}`);
    return word ?? words[0];
  }

  color(value: StyleValue): Color {
    const text = textOf(value);
    const color = readColor(text);
    if (!color) this.context.complain(`${text}: not a colour - #rrggbb, rgb(), rgba(), a name, or var(--a-colour)`);
    else if (/^#.*[^\da-f]/i.test(text)) this.context.warn?.(`"${text}" has a digit that is not hexadecimal`);
    return color ?? DEFAULT_TEXT_COLOR;
  }

  /** Reads a number, a percentage, or a function that gives a plain number. */
  factor(value: StyleValue): number {
    if (typeof value === "number") return value;
    if (!isFunction(value)) return value.endsWith("%") ? f32(this.number(value) / 100) : this.number(value);
    const result = this.#calculate(value) ?? 1;
    if (typeof result === "number") return result;
    this.context.complain(
      `${this.context.property}: ${value} - a zoom is a plain number (divide a length by a length)`,
    );
    return 1;
  }

  /** Reads a length that may have a percentage. It gives undefined after an error in a function. */
  #extent(value: StyleValue): Length | undefined {
    if (typeof value === "string" && isFunction(value)) {
      const result = this.#calculate(value);
      return typeof result === "number" ? { pixels: this.unit(result), percent: 0 } : result;
    }
    if (typeof value === "string" && value.endsWith("%")) return { pixels: 0, percent: this.number(value) };
    return { pixels: this.length(value), percent: 0 };
  }

  #functionLength(text: string): number {
    const { pixels, percent } = this.#extent(text) ?? NOTHING;
    if (percent !== 0)
      this.context.complain(`${this.context.property}: ${text} - a percentage in calc() is for a width or a height`);
    return pixels;
  }

  #calculate(text: string): Quantity | undefined {
    try {
      return evaluateFunction(text, (term) => this.unit(term));
    } catch (error) {
      if (!(error instanceof CalcError)) throw error;
      this.context.complain(`${text}: calc() expected ${error.message}`);
      return undefined;
    }
  }
}
