import type { Value } from "../layout/index.ts";
import type { Dialect } from "../protocol/preview/dialect.ts";
import { splitWords } from "../protocol/preview/words.ts";
import { Refusal } from "../protocol/refusal.ts";
import { JsonError, type ParsedJson, readJson } from "./json.ts";
import { copyOf } from "./quota.ts";

/** `load` has the most words: its name and five arguments. Further words are always ignored. */
const MOST_WORDS = 6;
/** How much of a bad word a `fail` repeats. */
const MOST_SHOWN = 80;
/** Matches a surrogate pair, or else captures a lone surrogate or a `\u` without its digits, or else matches `\\`. */
const ESCAPES =
  /\\(?:u[dD][89abAB]\p{AHex}{2}\\u[dD][c-fC-F]\p{AHex}{2}|(u[dD][89a-fA-F]\p{AHex}{2}|u(?!\p{AHex}{4}))|\\)/gu;

/** The words of a request line. A word that cannot be read as asked refuses the request. */
export class Arguments {
  /** The first word; empty for a blank line. The arguments are the words after it. */
  readonly request: string;
  readonly #words: readonly string[];
  readonly #dialect: Dialect;

  constructor(
    readonly line: string,
    dialect: Dialect,
  ) {
    const cleaned = line.includes("\r") ? line.replace(dialect.droppedReturns, "") : line;
    [this.request = "", ...this.#words] = splitWords(cleaned, MOST_WORDS);
    this.#dialect = dialect;
  }

  get count(): number {
    return this.#words.length;
  }

  /** As written, quotes and all; empty if there is none. */
  word(index: number): string {
    return this.#words[index] ?? "";
  }

  /** A JSON string's text, or a bare word itself. */
  text(index: number): string {
    const word = this.word(index);
    if (!word.startsWith('"')) return copyOf(word);
    try {
      return JSON.parse(this.#repaired(word)) as string;
    } catch (error) {
      throw new Refusal(`${this.request}: malformed JSON string ${shown(word)}: ${(error as Error).message}`);
    }
  }

  number(index: number): number {
    const word = this.word(index);
    if (!this.#dialect.acceptsNumber(word)) throw new Refusal(`${this.request}: ${shown(word)} is not a number`);
    return this.#dialect.readNumber(word);
  }

  integer(index: number): number {
    return Math.trunc(this.number(index));
  }

  /** A list or an object. Any other word is no use to a request that wants one, and gives nothing. */
  json(index: number, before?: Value, earlier?: ParsedJson): ParsedJson | undefined {
    const word = this.word(index);
    try {
      return /^[[{]/.test(word) ? readJson(this.#repaired(word), before, earlier) : undefined;
    } catch (error) {
      throw error instanceof JsonError ? new Refusal(`${this.request}: ${error.message}`) : error;
    }
  }

  #repaired(json: string): string {
    if (!this.#dialect.repairsEscapes || !json.includes("\\u")) return json;
    return json.replace(ESCAPES, (whole, broken) => (broken ? "\uFFFD" : whole));
  }
}

function shown(word: string): string {
  return word.length > MOST_SHOWN ? `${word.slice(0, MOST_SHOWN)}...` : word;
}
