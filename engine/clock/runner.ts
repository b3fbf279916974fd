import type { Engine } from "../engine.ts";

/** The machine's clock and timers. They are handed in so that a test can replace them. */
export interface Timers {
  /** The time in milliseconds. It never goes back. */
  now(): number;
  /** The time in milliseconds by which the fast clock measures a client's pause. It never goes back either. */
  pauseNow(): number;
  /** Returns the function that cancels it. A timer in the `background` does not keep the process alive. */
  after(milliseconds: number, run: () => void, background?: boolean): () => void;
}

/** A long run of frames, or of requests in one frame, gives way this often, so that a signal gets its turn. */
const SLICE_MS = 20;

/** Moves an engine's time. This one is the manual clock: only `step` and `send` run frames. */
export class Runner {
  #paused = false;
  #running = false;
  #cancelTimer: (() => void) | undefined;

  constructor(
    protected readonly engine: Engine,
    protected readonly timers: Timers,
  ) {}

  get isPaused(): boolean {
    return this.#paused;
  }

  pause(): void {
    this.#paused = true;
    this.cancel();
  }

  resume(): void {
    this.#paused = false;
    this.wake();
  }

  /** Runs frames of a sixtieth of a second, paused or not. */
  step(frames = 1): void {
    this.engine.step(frames);
    this.wake();
  }

  /** Sends a batch in-process. On the manual clock, or while paused, it is answered only as frames are stepped. */
  send(batch: string, respond: (answers: string) => void): void {
    this.engine.post(batch, respond);
    this.wake();
  }

  /** Tells the runner that there may be work: a batch in the mailbox, or injected input. */
  wake(): void {
    if (!this.#cancelTimer && !this.#running && !this.#paused && !this.engine.hasEnded) this.#run(() => this.start());
  }

  /** Called when the runner is woken while no frames are being run. */
  protected start(): void {}

  /** Starts a slice of real time, and returns the test of whether it is over. */
  protected startSlice(): () => boolean {
    const end = this.timers.now() + SLICE_MS;
    return () => this.timers.now() > end;
  }

  protected cancel(): void {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
  }

  protected continueAfter(milliseconds: number, run: () => void): void {
    if (this.#paused || this.engine.hasEnded) return;
    this.#cancelTimer = this.timers.after(milliseconds, () => {
      this.#cancelTimer = undefined;
      this.#run(run);
    });
  }

  /** A script or an observer may wake the runner from inside a frame, which must not start another there. */
  #run(frames: () => void): void {
    this.#running = true;
    try {
      frames();
    } finally {
      this.#running = false;
    }
  }
}
