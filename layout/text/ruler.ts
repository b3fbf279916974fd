import type { Inherited, TextTransform } from "../style/style.ts";
import { f32 } from "../value/numbers.ts";
import type { Font } from "./font.ts";

export interface TextLine {
  readonly text: string;
  readonly width: number;
}

const ELLIPSIS = "...";
/** This is more than a line's sum loses in doubles, and less than the last digit of any advance. */
const ROUNDING_SLACK = 1e-8;
const FIRST_ASTRAL = 0x10000;

/**
 * Measures text at one size. Advances are summed at a whole pixel size, and the sum is cut to a whole pixel.
 * A pen is carried along, so that wrapping and cutting read each character once.
 */
export class Ruler {
  readonly #pixels: number;
  #sum = 0;
  #count = 0;
  readonly #font: Font;
  readonly #spacing: number;

  constructor(font: Font, size: number, spacing = 0) {
    this.#font = font;
    this.#spacing = spacing;
    this.#pixels = Math.trunc(size);
  }

  width(text: string): number {
    return this.#restart(0, 0).#add(text);
  }

  /** Gives the index at which each code point ends, with the width of the text up to there. */
  *prefixes(text: string): Generator<readonly [index: number, width: number]> {
    let index = 0;
    this.#restart(0, 0);
    for (const character of text) {
      index += character.length;
      yield [index, this.#add(character)];
    }
  }

  /** Breaks a text into lines at its spaces. A word is never split. */
  wrap(text: string, room: number): TextLine[] {
    const lines: { text: string; width: number }[] = [];
    for (const word of text.split(" ")) {
      if (word === "") continue;
      const line = lines.at(-1);
      const joined = line ? this.#add(` ${word}`) : Number.POSITIVE_INFINITY;
      if (line && joined <= Math.trunc(room)) {
        line.text += ` ${word}`;
        line.width = joined;
      } else lines.push({ text: word, width: this.width(word) });
    }
    return lines.length > 0 ? lines : [{ text: "", width: 0 }];
  }

  /** Gives the text if it fits, and otherwise its longest prefix that fits with three full stops after it. */
  cut(text: string, room: number): TextLine {
    const whole = this.width(text);
    if (whole <= room) return { text, width: whole };
    let kept = 0;
    this.#restart(0, 0);
    for (const character of text) {
      this.#add(character);
      const sum = this.#sum;
      const count = this.#count;
      if (this.#add(ELLIPSIS) > Math.trunc(room)) break;
      this.#restart(sum, count);
      kept += character.length;
    }
    const shortened = text.slice(0, kept) + ELLIPSIS;
    return { text: shortened, width: this.width(shortened) };
  }

  #restart(sum: number, count: number): this {
    this.#sum = sum;
    this.#count = count;
    return this;
  }

  /** Moves the pen over the text, and gives the width so far. */
  #add(text: string): number {
    let sum = this.#sum;
    let count = this.#count;
    const { exact } = this.#font;
    for (let at = 0; at < text.length; at++, count++) {
      const codePoint = text.codePointAt(at) as number;
      if (codePoint >= FIRST_ASTRAL) at++;
      const advance = this.#font.advance(codePoint) * this.#pixels;
      sum = exact ? sum + advance : f32(sum + f32(advance));
    }
    this.#restart(sum, count);
    const width = Math.trunc(exact ? sum + ROUNDING_SLACK : sum);
    return this.#spacing === 0 ? width : f32(width + f32(this.#spacing * Math.max(count - 1, 0)));
  }
}

export function lineHeightOf({ lineHeight, fontSize }: Inherited): number {
  return lineHeight.fixed ? lineHeight.amount : f32(lineHeight.amount * fontSize);
}

/** ludic changes the case of ASCII and Latin-1 letters only, and not of those whose partner lies outside Latin-1. */
export function transformed(text: string, transform: TextTransform): string {
  if (transform === "none") return text;
  if (transform === "lowercase") return text.replace(/[A-ZÀ-Þ]+/g, (letters) => letters.toLowerCase());
  const raised = transform === "uppercase" ? /[a-zà-þ]+/g : /(?<=^| )[a-zà-þ]/g;
  return text.replace(raised, (letters) => letters.toUpperCase());
}
