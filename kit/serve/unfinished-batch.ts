/** Far longer than any writer pauses in the middle of a file, and shorter than most clients wait for an answer. */
export const UNFINISHED_PATIENCE_MS = 3000;

/**
 * Tells a request file that will never get its `===` line from one that is still being written. Catching a client in
 * the middle of a write is a matter of chance, so that must leave no mark on the run.
 */
export class UnfinishedBatch {
  #contents: Buffer | undefined;
  #isGivenUp = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(readonly onGivenUp: (contents: Uint8Array) => void) {}

  /** What a look at the file found. */
  see(bytes: Uint8Array | undefined, isWhole: boolean): void {
    const before = this.#contents;
    if (bytes && before?.equals(bytes)) return;
    const hasGrown = bytes && before?.equals(bytes.subarray(0, before.length));
    if (!hasGrown) this.giveUp();
    clearTimeout(this.#timer);
    this.#isGivenUp = false;
    this.#contents = bytes && !isWhole ? Buffer.from(bytes) : undefined;
    // The real engine would take the file at this moment, so this time the chance sight is evidence of a mistake.
    if (this.#contents?.includes("===")) this.giveUp();
    else if (this.#contents) this.#timer = setTimeout(() => this.giveUp(), UNFINISHED_PATIENCE_MS).unref();
  }

  giveUp(): void {
    clearTimeout(this.#timer);
    if (this.#contents && !this.#isGivenUp) this.onGivenUp(this.#contents);
    this.#isGivenUp = true;
  }
}
