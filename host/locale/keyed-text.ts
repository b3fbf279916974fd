// biome-ignore-all lint/suspicious/noControlCharactersInRegex: ludic marks keys and their values with control characters
import {
  Budget,
  checkTextLength,
  LimitExceeded,
  MAX_NESTING,
  nestingMessage,
  plainText,
  sentenceText,
  type Value,
} from "../../layout/index.ts";
import { type EnglishFile, KeyedEntries } from "./keyed-entries.ts";
import type { PoEntry } from "./po.ts";
import { filled, type Translator } from "./translator.ts";

const KEY_MARK = "\x01";
const PLURAL_MARK = "\x02";
/** Hides the character after it among a key's values. */
const ESCAPE = "\x1b";
/** A pair of these brackets a text that is translated by itself. */
const OPEN = "\x1d";
const CLOSE = "\x1e";
/** Comes before each of a key's values. */
const SEPARATOR = "\x1f";

const ANY_MARK = /[\x01\x02]/;
const BRACKETS = /[\x1d\x1e]/g;
/** A mark and its name, which never ends in a full stop. */
const KEY = /[\x01\x02]((?:[a-z0-9_.]*[a-z0-9_])?)/g;
const WHOLE_KEY = new RegExp(`^${KEY.source}(?=$|${SEPARATOR})`);
/** The keys of a key field's own words, which no template has asked for. */
const OWN_KEY = /^ui\.(press_key|(left|right|middle)_click)$/;
const STEPS_PER_TEXT = 20;

/** The value of `t(key, values…)`. It is an ordinary string until it is shown as a text. */
export function markedString([key, ...values]: readonly Value[]): string {
  const name = plainText(key);
  const words = [ANY_MARK.test(name.charAt(0)) ? name : KEY_MARK + name, ...values.map(sentenceText)];
  checkTextLength(words.reduce((length, word) => length + word.length, 0));
  return words.join(SEPARATOR);
}

/** One language's translations, looked up by key as the newest host does it. A text with no mark stays as it is. */
export class KeyedText implements Translator {
  readonly budget = new Budget();
  /** English has none. */
  readonly #locale: KeyedEntries | undefined;
  readonly #english: EnglishFile;
  readonly #onMissingKey;

  constructor(entries: readonly PoEntry[], english: EnglishFile, onMissingKey?: (key: string) => void) {
    this.#locale = entries.length > 0 ? new KeyedEntries(entries) : undefined;
    this.#english = english;
    this.#onMissingKey = onMissingKey;
  }

  translate(text: string, depth = 0): string {
    if (!/[\x01\x02\x1d\x1e]/.test(text)) return text;
    if (depth > MAX_NESTING) throw new LimitExceeded(nestingMessage("keyed texts are"));
    this.budget.spend(STEPS_PER_TEXT + text.length);
    const inner = (piece: string): string => this.translate(piece, depth + 1);

    const [start, name = ""] = WHOLE_KEY.exec(text) ?? [];
    if (start) {
      const values = splitValues(text.slice(start.length));
      const count = start.startsWith(PLURAL_MARK) && values[0] !== undefined ? countIn(values[0]) : undefined;
      const fillings = values.map((value) => (ANY_MARK.test(value) ? inner(value) : value));
      return this.#entryFilled(name, count, fillings);
    }
    if (text.search(BRACKETS) >= 0) {
      const result = this.#replaced(text, outermostPairs(text), (pair) => inner(pair.slice(1, -1)));
      return text.startsWith(OPEN) && text.endsWith(CLOSE) ? result : inner(result);
    }
    const keys = Array.from(text.matchAll(KEY), ({ index, 0: key }): Span => [index, index + key.length]);
    return this.#replaced(text, keys, (key) => this.#entryFilled(key.slice(1), undefined, []));
  }

  /** Replaces spans of a text, and drops the brackets that stand outside them. */
  #replaced(text: string, spans: readonly Span[], replacement: (span: string) => string): string {
    let [result, at] = ["", 0];
    for (const [start, end] of spans) {
      result += text.slice(at, start).replace(BRACKETS, "") + replacement(text.slice(start, end));
      checkTextLength(result.length);
      at = end;
    }
    return result + text.slice(at).replace(BRACKETS, "");
  }

  #entryFilled(name: string, count: number | undefined, values: readonly string[]): string {
    const translation = this.#locale?.get(name, count, true);
    const entry = translation ?? this.#english.entries.get(name, count, false);
    if ((this.#locale ? translation : entry) === undefined && !OWN_KEY.test(name)) this.#onMissingKey?.(name);
    return filled(entry ?? name, this.budget, (hole) => (hole === 0 ? undefined : (values[hole - 1] ?? "")));
  }
}

type Span = readonly [start: number, end: number];

/** The pairs of brackets that are inside no other pair. */
function outermostPairs(text: string): Span[] {
  const pairs: Span[] = [];
  const opened: number[] = [];
  for (const { index, 0: bracket } of text.matchAll(BRACKETS)) {
    if (bracket === OPEN) opened.push(index);
    const start = bracket === CLOSE ? opened.pop() : undefined;
    if (start === undefined) continue;
    while ((pairs.at(-1)?.[0] ?? -1) > start) pairs.pop();
    pairs.push([start, index + 1]);
  }
  return pairs;
}

/** Cuts what follows a key's name at each separator that is outside brackets. */
function splitValues(text: string): string[] {
  const values: string[] = [];
  let depth = 0;
  for (const [piece] of text.matchAll(/\x1b.?|[\x1d-\x1f]|[^\x1b\x1d-\x1f]+/gsu)) {
    depth = Math.max(depth + Number(piece === OPEN) - Number(piece === CLOSE), 0);
    if (piece === SEPARATOR && depth === 0) values.push("");
    else values[values.length - 1] += piece.startsWith(ESCAPE) ? piece.slice(1) : piece;
  }
  return values;
}

/** All the digits of a value make the count, so `1,200` is 1200. */
function countIn(value: string): number {
  return Number(value.replace(/\D/g, "")) * (value.startsWith("-") ? -1 : 1);
}
