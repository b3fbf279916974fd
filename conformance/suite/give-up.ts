/** A target whose first cases all run out of time is not listening, and waiting out hundreds more would show nothing. */
const TIMEOUTS_BEFORE_GIVING_UP = 6;

export const GAVE_UP = `not tried, as the first ${TIMEOUTS_BEFORE_GIVING_UP} cases all ran out of time`;

/** Decides, from a run's first cases, whether the rest are worth trying. */
export class GiveUpRule {
  #trials = 0;
  #timeouts = 0;
  #decide = (_listening: boolean): void => {};
  readonly #isListening = new Promise<boolean>((resolve) => {
    this.#decide = resolve;
  });

  /**
   * Whether to try one more case. After a first timeout, later cases wait until the first six have decided it. A known
   * failure does not count among the six, since it may hang on a target that works.
   */
  async admits({ mayHang }: { mayHang: boolean }): Promise<boolean> {
    if (this.#timeouts > 0 && this.#trials >= TIMEOUTS_BEFORE_GIVING_UP) return this.#isListening;
    if (!mayHang) this.#trials++;
    return true;
  }

  endedInTime(): void {
    this.#decide(true);
  }

  timedOut(): void {
    if (++this.#timeouts === TIMEOUTS_BEFORE_GIVING_UP) this.#decide(false);
  }
}
