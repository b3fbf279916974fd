import { Refusal } from "../protocol/refusal.ts";

const MAX_NAMES = 100_000;
const MEGABYTE = 1024 * 1024;
const MAX_BYTES = 384 * MEGABYTE;
/** One declaration is bounded by the limits on what it holds, so however large it seems, it leaves room for small ones. */
const MOST_BYTES_FOR_ONE = 256 * MEGABYTE;
const BYTES_PER_CHARACTER = 2;
/** Each of these marks starts something that parsing makes objects for: a tag, a rule, a hole, an item and so on. */
const MARKS = "<>{[(,;=";
const BYTES_PER_MARK = 200;

/** Roughly how much memory a text takes while it is kept. */
export function textBytes(text: string): number {
  return text.length * BYTES_PER_CHARACTER;
}

/** Roughly how much memory a template, a stylesheet or JSON takes once it is parsed. */
export function parsedBytes(text: string): number {
  let marks = 0;
  for (const mark of MARKS) for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) marks++;
  return textBytes(text) + marks * BYTES_PER_MARK;
}

/** V8 copies a shorter piece of a string by itself. */
const SHORTEST_SLICE = 13;

/** A piece of a request that is to be kept. V8 would otherwise keep the whole request in memory along with it. */
export function copyOf(piece: string): string {
  return piece.length < SHORTEST_SLICE ? piece : ` ${piece}`.slice(1);
}

/** Bounds what a studio declares by name, all of which a host keeps until it ends. */
export class Quota {
  readonly #sizes = new Map<string, number>();
  #total = 0;

  /** Counts a declaration in place of the earlier one of that name, or refuses it. It may bring `moreNames` with it. */
  claim(request: string, name: string, bytes: number, moreNames: readonly string[] = []): void {
    const key = `${request} ${name}`;
    const size = Math.min(bytes, MOST_BYTES_FOR_ONE);
    const total = this.#total + size - (this.#sizes.get(key) ?? 0);
    const added = new Set(
      [name, ...moreNames].map((each) => `${request} ${each}`).filter((each) => !this.#sizes.has(each)),
    );
    if (this.#sizes.size + added.size > MAX_NAMES)
      throw new Refusal(`${request}: over the limit of ${MAX_NAMES} names declared to one host`);
    if (total > MAX_BYTES)
      throw new Refusal(
        `${request}: all that is declared would be over the limit of ${MAX_BYTES / MEGABYTE} MB in memory`,
      );
    for (const each of added) this.#sizes.set(each, 0);
    this.#sizes.set(key, size);
    this.#total = total;
  }
}
