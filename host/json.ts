import { createScanner, type JSONScanner, printParseErrorCode, visit } from "jsonc-parser";
import { Float, isFields, isList, isSameValue, MAX_NESTING, nestingMessage, type Value } from "../layout/index.ts";
import { copyOf } from "./quota.ts";

/** The message says what is wrong with the text, and where. */
export class JsonError extends Error {}

/** These limits keep a model, and the one that replaces it, within a small heap. */
const MAX_CONTAINERS = 1_000_000;
const MAX_VALUES = 3_000_000;
/** The places of further lists and objects are not kept, so the next text is read in full from there on. */
const MAX_SPANS = 100_000;

/** The scanner's kinds of token. The library declares them as a `const enum`, which cannot be imported. */
const Token = { "{": 1, "}": 2, "[": 3, "]": 4, ",": 5, ":": 6, null: 7, true: 8, false: 9, string: 10, number: 11 };
const [LINE_BREAK, BLANKS, END] = [14, 15, 17];

/** Where a list or an object stood in a text, and what was read there. */
interface Span {
  readonly value: Value;
  /** The offset counts from the start of the enclosing span, so it still holds when that one moves. */
  readonly offset: number;
  readonly length: number;
  /** How much it counts towards the limits, apart from being a value itself. */
  readonly values: number;
  readonly containers: number;
  /** The spans of its items, by position. */
  readonly parts: readonly (Span | undefined)[] | undefined;
}

export interface ParsedJson {
  readonly text: string;
  readonly root: Span;
}

/**
 * Reads a list or an object as templates need it: keys keep their order, and `2.0` is a float where `2` is an int. Of
 * two equal keys the last wins in the outermost object and the first anywhere else, as in ludic.
 *
 * A studio sends its whole model again for each small change. A list or an object that is spelt as it was at the same
 * place in `earlier` is therefore not read again, and one that equals its counterpart in `before` is replaced by that.
 * A frame then rebuilds only what has changed, and a large model is never held twice.
 */
export function readJson(text: string, before: Value = null, earlier?: ParsedJson): ParsedJson {
  return { text, root: new JsonReader(text, earlier?.text ?? "").readAll(before, earlier?.root) };
}

class JsonReader {
  readonly #text: string;
  readonly #earlierText: string;
  readonly #scanner: JSONScanner;
  #depth = 0;
  #containers = 0;
  #values = 1;

  constructor(text: string, earlierText: string) {
    this.#text = text;
    this.#earlierText = earlierText;
    this.#scanner = createScanner(text);
  }

  readAll(before: Value, known: Span | undefined): Span {
    this.#next();
    const root = this.#container(0, before, known, 0);
    this.#expect(END);
    return root;
  }

  /** Reads the list or object whose bracket was the last token. `known` started at `knownStart` of the earlier text. */
  #container(offset: number, before: Value, known: Span | undefined, knownStart: number): Span {
    const start = this.#scanner.getTokenOffset();
    if (known && this.#isSpeltAlike(start, knownStart, known.length)) {
      this.#scanner.setPosition(start + known.length);
      this.#count(known.values, known.containers);
      return known.offset === offset ? known : { ...known, offset };
    }
    const valuesBefore = this.#values;
    const containersBefore = this.#containers;
    this.#count(0, 1);
    if (++this.#depth > MAX_NESTING) throw new JsonError(nestingMessage("the JSON is"));
    const items: Value[] | Map<string, Value> = this.#scanner.getToken() === Token["["] ? [] : new Map();
    const parts = this.#fill(items, before, known, knownStart);
    this.#depth--;
    return {
      value: hasSameItems(items, before) ? before : items,
      offset,
      length: this.#scanner.getPosition() - start,
      values: this.#values - valuesBefore,
      containers: this.#containers - containersBefore,
      parts,
    };
  }

  /** Reads items up to the closing bracket, and gives their spans. */
  #fill(items: Value[] | Map<string, Value>, before: Value, known: Span | undefined, knownStart: number) {
    const start = this.#scanner.getTokenOffset();
    const inList = Array.isArray(items);
    const closer = inList ? Token["]"] : Token["}"];
    let parts: Span[] | undefined;
    let token = this.#next();
    for (let position = 0; token !== closer; position++) {
      if (position > 0) token = token === Token[","] ? this.#next() : this.#fail();
      const key = inList ? "" : this.#key(token);
      if (!inList) token = this.#next();
      let value: Value;
      if (token === Token["["] || token === Token["{"]) {
        const counterpart = inList ? isList(before) && before[position] : isFields(before) && before.get(key);
        const part = known?.parts?.[position];
        const offset = this.#scanner.getTokenOffset() - start;
        const span = this.#container(offset, counterpart || null, part, knownStart + (part?.offset ?? 0));
        if (this.#containers <= MAX_SPANS) {
          parts ??= [];
          parts[position] = span;
        }
        value = span.value;
      } else value = this.#literal(token);
      this.#count(1, 0);
      if (inList) items.push(value);
      else if (this.#depth === 1 || !items.has(key)) items.set(key, value);
      token = this.#next();
    }
    return parts;
  }

  #key(token: number): string {
    const key = token === Token.string ? copyOf(this.#scanner.getTokenValue()) : this.#fail();
    this.#expect(Token[":"]);
    return key;
  }

  #literal(token: number): Value {
    const written = this.#scanner.getTokenValue();
    if (token === Token.string) return copyOf(written);
    if (token === Token.true || token === Token.false) return token === Token.true;
    if (token !== Token.number) return token === Token.null ? null : this.#fail();
    const number = Number(written);
    return Number.isSafeInteger(number) && !/[.eE]/.test(written) ? number : new Float(number);
  }

  #isSpeltAlike(start: number, earlierStart: number, length: number): boolean {
    return this.#text.slice(start, start + length) === this.#earlierText.slice(earlierStart, earlierStart + length);
  }

  #count(values: number, containers: number): void {
    this.#values += values;
    this.#containers += containers;
    if (this.#containers > MAX_CONTAINERS)
      throw new JsonError(`the JSON has over the limit of ${MAX_CONTAINERS} lists and objects`);
    if (this.#values > MAX_VALUES) throw new JsonError(`the JSON has over the limit of ${MAX_VALUES} values`);
  }

  #next(): number {
    let token: number = this.#scanner.scan();
    while (token === BLANKS || token === LINE_BREAK) token = this.#scanner.scan();
    return this.#scanner.getTokenError() ? this.#fail() : token;
  }

  #expect(token: number): void {
    if (this.#next() !== token) this.#fail();
  }

  /** The library's own parser stops at the same token, and has words for what is wrong there. */
  #fail(): never {
    const complain = (reason: string, offset: number): never => {
      throw new JsonError(
        `malformed JSON: ${reason.replace(/\B[A-Z]/g, " $&").toLowerCase()} at character ${offset + 1}`,
      );
    };
    const onError = (code: number, offset: number) => complain(printParseErrorCode(code), offset);
    visit(this.#text, { onError }, { disallowComments: true });
    return complain("InvalidSymbol", this.#scanner.getTokenOffset());
  }
}

function hasSameItems(items: Value[] | Map<string, Value>, before: Value): boolean {
  if (Array.isArray(items))
    return isList(before) && items.length === before.length && items.every((item, at) => isSameValue(item, before[at]));
  if (!isFields(before) || items.size !== before.size) return false;
  const keysBefore = before.keys();
  for (const [key, item] of items)
    if (key !== keysBefore.next().value || !isSameValue(item, before.get(key))) return false;
  return true;
}
