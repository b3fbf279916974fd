import type { Engine } from "../engine.ts";
import { FRAME_MS } from "./frame-clock.ts";

export const CLOCKS = ["real", "fast", "manual"] as const;
export type ClockName = (typeof CLOCKS)[number];

/** Real time, handed in. */
export interface Timers {
  /** In milliseconds, never going back. */
  now(): number;
  /** Returns the function that cancels it. */
  after(milliseconds: number, run: () => void): () => void;
}

/** Moves an engine's time. This one is the manual clock: only `step` and `send` run frames. */
export class Runner {
  private paused = false;
  private cancelTimer: (() => void) | undefined;

  constructor(
    protected readonly engine: Engine,
    protected readonly timers: Timers,
  ) {}

  get isPaused(): boolean {
    return this.paused;
  }

  pause(): void {
    this.paused = true;
    this.cancelTimer?.();
    this.cancelTimer = undefined;
  }

  resume(): void {
    this.paused = false;
    this.wake();
  }

  /** Runs frames of a sixtieth of a second, paused or not. */
  step(frames = 1): void {
    this.engine.step(frames);
    this.wake();
  }

  /** Sends a batch in-process. On the manual clock, or while paused, it is answered only as frames are stepped. */
  send(batch: string): Promise<string> {
    const answers = this.engine.post(batch);
    this.wake();
    return answers;
  }

  /** Tells it that there may be work: a batch in the mailbox, or injected input. */
  wake(): void {
    if (!this.cancelTimer && !this.paused && !this.engine.hasEnded) this.start();
  }

  /** Runs the first frames after standing still. */
  protected start(): void {}

  protected continueAfter(milliseconds: number, run: () => void): void {
    if (this.paused || this.engine.hasEnded) return;
    this.cancelTimer = this.timers.after(milliseconds, () => {
      this.cancelTimer = undefined;
      run();
    });
  }
}

/** Sixty frames in each real second. */
class RealRunner extends Runner {
  private dueAt = 0;
  private previousAt = 0;
  private readonly stopwatch = () => this.timers.now();

  protected override start(): void {
    this.dueAt = this.timers.now();
    this.previousAt = this.dueAt - FRAME_MS;
    this.tick();
  }

  private readonly tick = (): void => {
    const now = this.timers.now();
    this.engine.frame({ elapsedMs: now - this.previousAt, stopwatch: this.stopwatch });
    this.previousAt = now;
    // Timers are coarse, so keep to the beat; after a stall, take it up afresh rather than rush.
    this.dueAt = now - this.dueAt > FRAME_MS ? now + FRAME_MS : this.dueAt + FRAME_MS;
    this.continueAfter(Math.round(this.dueAt - this.timers.now()), this.tick);
  };
}

/** Half a second: long enough for a transition or a smooth scroll that a batch began. */
const SETTLING_FRAMES = 30;

/** A long run of frames gives way this often, so that a signal or a script's promise gets its turn. */
const SLICE_MS = 20;

const NOT_LISTENING = { listening: false };

/** The same frames with no waiting. The mailbox is read only while time stands still, so every run is alike. */
class FastRunner extends Runner {
  private settling = 0;

  protected override start(): void {
    const { engine } = this;
    if (engine.frameNum === 0) engine.frame(NOT_LISTENING);
    if (engine.hasInputWaiting) this.settling = SETTLING_FRAMES;
    this.work();
  }

  private readonly work = (): void => {
    const { engine, timers } = this;
    const sliceEnd = timers.now() + SLICE_MS;
    while (!engine.hasEnded && !this.isPaused) {
      if (engine.isBusy) this.settling = SETTLING_FRAMES;
      else if (this.settling > 0) this.settling--;
      else if (!engine.hasInputWaiting) {
        if (engine.collect()) continue;
        return;
      }
      if (engine.awaitsRealTime) {
        engine.frame();
        this.continueAfter(FRAME_MS, this.work);
        return;
      }
      engine.frame(NOT_LISTENING);
      if (timers.now() > sliceEnd) {
        this.continueAfter(0, this.work);
        return;
      }
    }
  };
}

const RUNNERS = { real: RealRunner, fast: FastRunner, manual: Runner };

/** Nothing runs until the runner is woken. */
export function createRunner(clock: ClockName, engine: Engine, timers: Timers): Runner {
  return new RUNNERS[clock](engine, timers);
}
