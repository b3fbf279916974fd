import { BoundedMap, Budget, plainText, type Value } from "../../layout/index.ts";
import { Patterns } from "./patterns.ts";
import type { PoEntry } from "./po.ts";
import { filled, HOLE, type Translator } from "./translator.ts";

const MAX_REMEMBERED_TEXTS = 30_000;
const LONGEST_REMEMBERED_TEXT = 1000;
const MOST_PATTERN_LEVELS = 3;
const MOST_KEYED_VALUES = 4;
const ARTICLE = /^(?:[Tt]he|[Aa]n?) /;

/** One language's translations, looked up by their English as the first host does it. */
export class Catalogue implements Translator {
  readonly #exact = new Map<string, string>();
  readonly #patterns = new Patterns();
  readonly #remembered = new BoundedMap<string, string>(MAX_REMEMBERED_TEXTS);
  readonly budget = new Budget();

  /** Of several entries with one id, the last wins. */
  constructor(entries: readonly PoEntry[]) {
    for (const {
      id,
      isPlural,
      forms: [translation],
    } of entries) {
      if (!id || !translation || isPlural) continue;
      if (id.search(HOLE) < 0) this.#exact.set(id, translation);
      else this.#patterns.add(id, translation);
    }
  }

  translate(text: string): string {
    let translation = this.#remembered.get(text);
    if (translation === undefined) {
      translation = this.#lookUp(text);
      if (text.length + translation.length <= LONGEST_REMEMBERED_TEXT) this.#remembered.set(text, translation);
    }
    return translation;
  }

  /** The entry whose id is `key`, with `{1}` to `{4}` filled. */
  keyed(key: string, values: readonly Value[]): string | undefined {
    const entry = this.#exact.get(key);
    const valueAt = (hole: number) =>
      hole >= 1 && hole <= MOST_KEYED_VALUES ? plainText(values[hole - 1]) : undefined;
    return entry && filled(entry, this.budget, valueAt);
  }

  #lookUp(text: string): string {
    const known = this.#whole(text);
    if (known !== undefined) return known;
    const start = text.search(/[^ ]/);
    if (start < 0) return text;
    let end = text.length;
    while (text[end - 1] === " ") end--;
    if (end - start < text.length) return text.slice(0, start) + this.#lookUp(text.slice(start, end)) + text.slice(end);
    const sentences = text.split(/(?<=[.!?]) /);
    return sentences.length === 1 ? text : sentences.map((sentence) => this.#whole(sentence) ?? sentence).join(" ");
  }

  #whole(text: string): string | undefined {
    const exact = this.#exact.get(text);
    this.budget.spend(exact?.length ?? 0);
    if (exact !== undefined) return exact;
    const byPattern = this.#byPattern(text, 1);
    return byPattern === text ? undefined : byPattern;
  }

  #byPattern(text: string, level: number): string | undefined {
    const match = level <= MOST_PATTERN_LEVELS ? this.#patterns.match(text, this.budget) : undefined;
    if (!match) return undefined;
    const fillings = new Map(Array.from(match.caught, ([hole, caught]) => [hole, this.#caughtText(caught, level)]));
    return filled(match.translation, this.budget, (hole) => fillings.get(hole) ?? "");
  }

  #caughtText(text: string, level: number): string {
    return (
      this.#exact.get(text) ?? this.#exact.get(text.replace(ARTICLE, "")) ?? this.#byPattern(text, level + 1) ?? text
    );
  }
}
