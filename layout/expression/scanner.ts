import type { PieceCounter } from "../limits.ts";
import { Cursor } from "../value/cursor.ts";

const NAME = /\w+/y;
const BLANK = /[ \t\r\n]*/y;

/** Reads the tokens of a hole or an action, and the white space after each. */
export class Scanner extends Cursor {
  readonly #pieces: PieceCounter;

  constructor(text: string, pieces: PieceCounter) {
    super(text);
    this.#pieces = pieces;
    this.match(BLANK);
  }

  /** Takes a keyword, unless it is only the start of a longer name. */
  takeWord(word: string): boolean {
    return !/\w/.test(this.text.charAt(this.at + word.length)) && this.take(word);
  }

  /** A missing name is an error, and reads as the empty name. */
  name(): string {
    return this.match(NAME) ?? this.expected("a name") ?? "";
  }

  /** Takes a string, if one starts here. Strings have no escapes. */
  string(): string | undefined {
    const quote = this.text[this.at];
    if (quote !== "'" && quote !== '"') return undefined;
    const close = this.text.indexOf(quote, this.at + 1);
    const value = this.text.slice(this.at + 1, close < 0 ? undefined : close);
    this.at += 1 + value.length;
    this.require(quote, "the string's closing quote");
    return value;
  }

  override skip(length: number): void {
    this.#pieces.add();
    BLANK.lastIndex = this.at + length;
    BLANK.test(this.text);
    this.at = BLANK.lastIndex;
  }
}
