/** How deep XML, components, expressions, selectors, `calc()`, `@media` and imports may each nest. */
export const MAX_NESTING = 256;
/** How deep tags may nest across all components. It keeps every walk of the tree inside the call stack. */
export const MAX_TREE_DEPTH = 1280;
export const MAX_ELEMENTS = 200_000;
export const MAX_RULES = 200_000;
/** The length of a template, a stylesheet or a computed text. */
const MAX_TEXT_LENGTH = 16_000_000;
/** Each piece that is compiled keeps a few hundred bytes, and a class that is loaded again exists twice for a moment. */
const MAX_PIECES = 1_000_000;
/** This is a few seconds of work. A step is about one comparison of an element with a selector, or 5 bytes kept. */
const MAX_STEPS = 100_000_000;

/** Work was given up because it passed a stated limit. The message names the limit. */
export class LimitExceeded extends Error {
  override readonly name = "LimitExceeded";
}

/** Counts the work of one frame or action, so that nothing a user writes can run for ever or fill the heap. */
export class Budget {
  #left = MAX_STEPS;

  refill(): void {
    this.#left = MAX_STEPS;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw new LimitExceeded(`too much work for one frame: over the limit of ${MAX_STEPS} steps`);
  }
}

/** Counts what is compiled from one class: its template, its stylesheet and that stylesheet's imports. */
export class PieceCounter {
  total = 0;

  add(count = 1): void {
    this.total += count;
    checkCount(this.total, MAX_PIECES, "attributes, declarations, selector parts and expression tokens");
  }
}

export function checkCount(count: number, limit: number, what: string): void {
  if (count > limit) throw new LimitExceeded(`over the limit of ${limit} ${what}`);
}

export function nestingMessage(what: string): string {
  return `${what} nested deeper than the limit of ${MAX_NESTING}`;
}

export function checkTextLength(length: number): void {
  if (length > MAX_TEXT_LENGTH) throw new LimitExceeded(`a text is over the limit of ${MAX_TEXT_LENGTH} characters`);
}
