import type { Rect } from "../../layout/shapes.ts";
import type { Ink } from "../../render/draw-op.ts";
import { splitWords } from "./words.ts";

/** A reply line of a kind we know that is not written as the protocol says. */
export class MalformedLine extends Error {
  override readonly name = "MalformedLine";
}

const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;
const COLOUR = /^#[0-9a-f]{6}$/i;
const MAX_QUOTED_CHARACTERS = 200;

/** Takes a reply line's words one by one, after its first. Words left over are ignored, as a later host may add some. */
export class WordReader {
  readonly kind: string;
  readonly #line: string;
  readonly #words: string[];
  #next = 1;

  constructor(line: string) {
    this.#line = line.endsWith("\r") ? line.slice(0, -1) : line;
    this.#words = splitWords(this.#line);
    this.kind = this.#words[0] ?? "";
  }

  word(wanted = "a word", fits: (word: string) => boolean = () => true): string {
    const word = this.#words[this.#next++];
    if (word === undefined || !fits(word)) throw this.#malformed(wanted);
    return word;
  }

  rest(): string[] {
    return this.#words.slice(this.#next);
  }

  number(): number {
    return Number(this.word("a number", (word) => NUMBER.test(word)));
  }

  text(): string {
    const word = this.word("a quoted string", (word) => word.length > 1 && word[0] === '"' && word.endsWith('"'));
    return word.includes("\\") ? String(this.#parse(word)) : word.slice(1, -1);
  }

  json(): unknown {
    return this.#parse(this.word("a JSON value"));
  }

  area(): Rect {
    return { x: this.number(), y: this.number(), w: this.number(), h: this.number() };
  }

  ink(): Ink {
    const colour = this.word("a colour such as #203040", (word) => COLOUR.test(word));
    return { rgb: Number.parseInt(colour.slice(1), 16), alpha: this.number() };
  }

  #parse(word: string): unknown {
    try {
      return JSON.parse(word);
    } catch {
      throw this.#malformed("valid JSON");
    }
  }

  #malformed(wanted: string): MalformedLine {
    return new MalformedLine(`word ${this.#next} should be ${wanted}: ${this.#line.slice(0, MAX_QUOTED_CHARACTERS)}`);
  }
}

export type LineReaders<Value> = Readonly<Record<string, (words: WordReader) => Value>>;

/** Reads a line by the reader for its first word. A studio must ignore other lines, so they give nothing. */
export function readKnown<Value>(readers: LineReaders<Value>, line: string): Value | undefined {
  const words = new WordReader(line);
  return Object.hasOwn(readers, words.kind) ? readers[words.kind]?.(words) : undefined;
}

export function readAllKnown<Value>(readers: LineReaders<Value>, lines: readonly string[]): Value[] {
  return lines.map((line) => readKnown(readers, line)).filter((value) => value !== undefined);
}
