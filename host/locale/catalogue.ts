import { BoundedMap, plainText, type Value } from "../../layout/index.ts";
import { HOLE, Patterns } from "./patterns.ts";

const MAX_REMEMBERED_TEXTS = 30_000;
const LONGEST_REMEMBERED_TEXT = 1000;
const MOST_PATTERN_LEVELS = 3;
const MOST_KEYED_VALUES = 4;
const ARTICLE = /^(?:[Tt]he|[Aa]n?) /;

/** One language's translations, looked up as ludic.i18n does it. */
export class Catalogue {
  private readonly exact = new Map<string, string>();
  private readonly patterns = new Patterns();
  private readonly remembered = new BoundedMap<string, string>(MAX_REMEMBERED_TEXTS);

  /** Of several entries with one id, the last wins. */
  constructor(entries: Iterable<readonly [id: string, translation: string]>) {
    for (const [id, translation] of entries) {
      if (id.search(HOLE) < 0) this.exact.set(id, translation);
      else this.patterns.add(id, translation);
    }
  }

  /** A text that is not known is given back as it is. */
  translate(text: string): string {
    let translation = this.remembered.get(text);
    if (translation === undefined) {
      translation = this.lookUp(text);
      if (text.length <= LONGEST_REMEMBERED_TEXT) this.remembered.set(text, translation);
    }
    return translation;
  }

  /** The entry whose id is `key`, with `{1}` to `{4}` filled. */
  keyed(key: string, values: readonly Value[]): string | undefined {
    return this.exact.get(key)?.replace(HOLE, (hole, digits: string) => {
      const position = Number(digits);
      return position >= 1 && position <= MOST_KEYED_VALUES ? plainText(values[position - 1]) : hole;
    });
  }

  private lookUp(text: string): string {
    const known = this.whole(text);
    if (known !== undefined) return known;
    const start = text.search(/[^ ]/);
    if (start < 0) return text;
    let end = text.length;
    while (text[end - 1] === " ") end--;
    if (end - start < text.length) return text.slice(0, start) + this.lookUp(text.slice(start, end)) + text.slice(end);
    const sentences = text.split(/(?<=[.!?]) /);
    return sentences.length === 1 ? text : sentences.map((sentence) => this.whole(sentence) ?? sentence).join(" ");
  }

  private whole(text: string): string | undefined {
    const exact = this.exact.get(text);
    if (exact !== undefined) return exact;
    const filled = this.byPattern(text, 1);
    return filled === text ? undefined : filled;
  }

  private byPattern(text: string, level: number): string | undefined {
    const match = level <= MOST_PATTERN_LEVELS ? this.patterns.match(text) : undefined;
    if (!match) return undefined;
    const fillings = new Map(Array.from(match.caught, ([hole, caught]) => [hole, this.caughtText(caught, level)]));
    return match.translation.replace(HOLE, (_, digits: string) => fillings.get(Number(digits)) ?? "");
  }

  private caughtText(text: string, level: number): string {
    return this.exact.get(text) ?? this.exact.get(text.replace(ARTICLE, "")) ?? this.byPattern(text, level + 1) ?? text;
  }
}
