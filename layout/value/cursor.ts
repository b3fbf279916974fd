import { expectedMessage } from "./strings.ts";

/** Reads a text from left to right. After its first mistake, it acts as if the text had ended. */
export class Cursor {
  at = 0;
  /** The message for the first mistake. */
  error: string | undefined;

  constructor(readonly text: string) {}

  get ended(): boolean {
    return this.at >= this.text.length;
  }

  /** Takes what a sticky pattern matches here. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    if (found) this.skip(found.length);
    return found;
  }

  take(sign: string): boolean {
    const found = this.text.startsWith(sign, this.at);
    if (found) this.skip(sign.length);
    return found;
  }

  require(sign: string, what = `'${sign}'`): void {
    if (!this.take(sign)) this.expected(what);
  }

  expected(what: string): undefined {
    if (this.error === undefined) this.fail(expectedMessage(what, this.text, this.at));
  }

  fail(message: string): undefined {
    this.error ??= message;
    this.at = this.text.length;
  }

  skip(length: number): void {
    this.at += length;
  }
}
