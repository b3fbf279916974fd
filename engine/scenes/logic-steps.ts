/** A longer frame counts as this long, so that a stall is not followed by a burst of steps. */
const LONGEST_FRAME_MS = 100;
/** Above this, the steps of one frame are fewer and longer, so that no `frequency` can stall the engine. */
const MAX_STEPS_IN_A_FRAME = 1000;

/** Counts out a scene's logic steps: one a frame, or exactly `frequency` a second. */
export class LogicSteps {
  readonly #frequency: number;
  #countedUntilMs = 0;
  /** What is left over from earlier frames, in thousandths of a step. It is undefined until the first step. */
  #remainder: number | undefined;

  constructor(frequency: number) {
    this.#frequency = frequency;
  }

  restart(nowMs: number): void {
    this.#countedUntilMs = nowMs;
    this.#remainder = undefined;
  }

  /** How many steps the frame that began at `nowMs` holds, and how long each of them is. */
  take(nowMs: number): { count: number; elapsedMs: number } {
    const frequency = this.#frequency;
    const frameMs = nowMs - this.#countedUntilMs;
    this.#countedUntilMs = nowMs;
    if (frequency === 0) return { count: 1, elapsedMs: frameMs };
    const owed =
      this.#remainder === undefined ? 1000 : this.#remainder + Math.min(frameMs, LONGEST_FRAME_MS) * frequency;
    this.#remainder = owed % 1000;
    const due = Math.floor(owed / 1000);
    return {
      count: Math.min(due, MAX_STEPS_IN_A_FRAME),
      elapsedMs: (1000 / frequency) * Math.max(1, due / MAX_STEPS_IN_A_FRAME),
    };
  }
}
