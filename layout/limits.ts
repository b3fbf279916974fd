export const MAX_NESTING = 256;
/** Tags inside one another across all components. It keeps every walk of the tree well inside the call stack. */
export const MAX_TREE_DEPTH = 1280;
export const MAX_ELEMENTS = 200_000;
/** Of a template, a stylesheet or a computed text. css-tree keeps its offsets in 24 bits. */
const MAX_TEXT_LENGTH = 16_000_000;
export const MAX_RULES = 200_000;

/** A few seconds of work. A step is about one comparison of an element with a selector. */
const MAX_STEPS = 100_000_000;

/** Work was given up because it passed a stated limit. The message names the limit. */
export class LimitExceeded extends Error {
  override readonly name = "LimitExceeded";
}

/** Counts the work of one frame or action, so that nothing a user writes can run for ever. */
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

export function nestingMessage(what: string): string {
  return `${what} nested deeper than the limit of ${MAX_NESTING}`;
}

export function checkTextLength(length: number): void {
  if (length > MAX_TEXT_LENGTH) throw new LimitExceeded(`a text is over the limit of ${MAX_TEXT_LENGTH} characters`);
}
