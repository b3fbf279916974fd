/** No signal from the system is handled while one request runs, so a request is cut off after this much processor time. */
const MAX_CPU_MS = 4000;

interface NestingLimits {
  readonly depth: number;
  readonly count: number;
}

/** Bounds work that can start more of its kind, such as a signal that sends signals, or a file that runs itself. */
export class Nesting {
  readonly #limits: NestingLimits;
  readonly #cpuMs: () => number;
  #depth = 0;
  #count = 0;
  #startMs = 0;

  constructor(limits: NestingLimits, cpuMs = () => 0) {
    this.#limits = limits;
    this.#cpuMs = cpuMs;
  }

  /** Runs work one level deeper. The count and the time start afresh with the outermost. */
  inside<Result>(work: () => Result): Result {
    this.#depth++;
    try {
      return work();
    } finally {
      if (--this.#depth === 0) this.#count = 0;
    }
  }

  /** Counts one more piece of work, and returns the limit that it would pass, if any. */
  next(): keyof NestingLimits | "time" | undefined {
    if (this.#depth > this.#limits.depth) return "depth";
    if (++this.#count > this.#limits.count) return "count";
    // Most work is a single piece, which need not read the clock.
    if (this.#count === 2) this.#startMs = this.#cpuMs();
    return this.#count > 2 && this.#cpuMs() - this.#startMs > MAX_CPU_MS ? "time" : undefined;
  }
}

export const TOO_LONG = `one request may use only ${MAX_CPU_MS / 1000} s of processor time`;
