import type { PieceCounter } from "../limits.ts";
import { expectedMessage } from "../value/strings.ts";

const NAME = /\w*/y;
const BLANK = /[ \t\r\n]*/y;

/** Reads the tokens of a hole or an action. After its first complaint it acts as if the text had ended. */
export class Scanner {
  #at = 0;
  /** The first syntax error. */
  error: string | undefined;
  readonly #text: string;

  readonly #pieces: PieceCounter;

  constructor(text: string, pieces: PieceCounter) {
    this.#pieces = pieces;
    this.#text = text;
    this.match(BLANK);
  }

  get ended(): boolean {
    return this.#at >= this.#text.length;
  }

  get next(): string {
    return this.#text.charAt(this.#at);
  }

  /** Takes what a sticky pattern matches here, and the white space after it. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#text)?.[0];
    if (found) this.#skip(found.length);
    return found;
  }

  take(sign: string): boolean {
    const found = this.#text.startsWith(sign, this.#at);
    if (found) this.#skip(sign.length);
    return found;
  }

  /** Takes a keyword, unless it is only the start of a longer name. */
  takeWord(word: string): boolean {
    return (
      this.#text.startsWith(word, this.#at) && !/\w/.test(this.#text.charAt(this.#at + word.length)) && this.take(word)
    );
  }

  /** A missing name is an error, and reads as the empty name. */
  name(): string {
    const name = this.match(NAME);
    if (!name) this.expected("a name");
    return name ?? "";
  }

  /** A string has no escapes. */
  string(): string {
    const close = this.#text.indexOf(this.next, this.#at + 1);
    const end = close < 0 ? this.#text.length : close;
    const value = this.#text.slice(this.#at + 1, end);
    this.#at = end;
    if (close < 0) this.expected("the string's closing quote");
    else this.#skip(1);
    return value;
  }

  require(sign: string, what = `'${sign}'`): void {
    if (!this.take(sign)) this.expected(what);
  }

  expected(what: string): void {
    if (this.error === undefined) this.fail(expectedMessage(what, this.#text, this.#at));
  }

  fail(message: string): void {
    this.error ??= message;
    this.#at = this.#text.length;
  }

  #skip(length: number): void {
    this.#pieces.add();
    BLANK.lastIndex = this.#at + length;
    BLANK.test(this.#text);
    this.#at = BLANK.lastIndex;
  }
}
