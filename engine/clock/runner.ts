import { clamp } from "../../layout/index.ts";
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
  private running = false;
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
    this.cancel();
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
    if (!this.cancelTimer && !this.running && !this.paused && !this.engine.hasEnded) this.run(() => this.start());
  }

  /** Runs the first frames after standing still. */
  protected start(): void {}

  protected cancel(): void {
    this.cancelTimer?.();
    this.cancelTimer = undefined;
  }

  protected continueAfter(milliseconds: number, run: () => void): void {
    if (this.paused || this.engine.hasEnded) return;
    this.cancelTimer = this.timers.after(milliseconds, () => {
      this.cancelTimer = undefined;
      this.run(run);
    });
  }

  /** A script or an observer may wake the runner from inside a frame, which must not start another there. */
  private run(frames: () => void): void {
    this.running = true;
    try {
      frames();
    } finally {
      this.running = false;
    }
  }
}

/** The longest that a quiet engine sleeps: a tenth of a second. */
const MAX_FRAMES_AT_ONCE = 6;

/**
 * Sixty frames in each real second. Waking that often costs over 1% of a core, so while nothing is going on it sleeps
 * through several frames and then runs them together. It never sleeps through a poll, so no client can tell.
 */
class RealRunner extends Runner {
  private dueAt = 0;
  private previousAt = 0;
  private framesDue = 1;
  private readonly stopwatch = () => this.timers.now();

  override wake(): void {
    if (this.framesDue > 1 && this.engine.hasInputWaiting) this.cancel();
    super.wake();
  }

  protected override start(): void {
    this.dueAt = this.timers.now();
    this.previousAt = this.dueAt - FRAME_MS;
    this.framesDue = 1;
    this.tick();
  }

  private readonly tick = (): void => {
    const { engine, timers, stopwatch } = this;
    const now = timers.now();
    const { changeCount } = engine;
    const elapsedMs = (now - this.previousAt) / this.framesDue;
    for (let frame = 0; frame < this.framesDue; frame++) engine.frame({ elapsedMs, stopwatch });
    this.previousAt = now;
    const quiet = engine.changeCount === changeCount && !engine.isBusy && !engine.hasInputWaiting;
    this.framesDue = quiet ? clamp(Math.ceil(engine.msUntilPoll / FRAME_MS), 1, MAX_FRAMES_AT_ONCE) : 1;
    // Timers are coarse, so keep to the beat; after a stall, take it up afresh rather than rush.
    this.dueAt = (now - this.dueAt > FRAME_MS ? now : this.dueAt) + this.framesDue * FRAME_MS;
    this.continueAfter(Math.round(this.dueAt - timers.now()), this.tick);
  };
}

/** Half a second: long enough for a transition or a smooth scroll that a batch began. */
const SETTLING_FRAMES = 30;

/** A long run of frames gives way this often, so that a signal gets its turn. */
const SLICE_MS = 20;

const NOT_LISTENING = { listening: false };

/** The same frames with no waiting. The mailbox is read only while time stands still, so every run is alike. */
class FastRunner extends Runner {
  private settling = 0;
  /** Defined from the end of a slice until the run of frames that it cut short is over. */
  private afterRun: (() => void)[] | undefined;

  /** Resolves only once the settling frames have run too, so that the next batch finds the same frame on every run. */
  override async send(batch: string): Promise<string> {
    const answers = await super.send(batch);
    if (this.afterRun) await new Promise<void>((resolve) => this.afterRun?.push(resolve));
    return answers;
  }

  override pause(): void {
    super.pause();
    this.endRun();
  }

  protected override start(): void {
    const { engine } = this;
    if (engine.frameNum === 0) engine.frame(NOT_LISTENING);
    if (engine.hasInputWaiting) this.settling = SETTLING_FRAMES;
    this.work();
  }

  private readonly work = (): void => {
    if (this.runSlice() === "stopped") this.endRun();
    else {
      this.afterRun ??= [];
      this.continueAfter(0, this.work);
    }
  };

  private endRun(): void {
    for (const resolve of this.afterRun ?? []) resolve();
    this.afterRun = undefined;
  }

  private runSlice(): "stopped" | "cut short" {
    const { engine, timers } = this;
    const sliceEnd = timers.now() + SLICE_MS;
    while (!engine.hasEnded && !this.isPaused) {
      if (engine.isBusy) this.settling = SETTLING_FRAMES;
      else if (this.settling > 0) this.settling--;
      else if (!engine.hasInputWaiting) {
        if (engine.collect()) continue;
        break;
      }
      if (engine.awaitsRealTime) {
        engine.frame();
        this.continueAfter(FRAME_MS, this.work);
        break;
      }
      engine.frame(NOT_LISTENING);
      // A promise gets its turn before each poll, so the frame that answers it does not depend on where slices end.
      const givesWay = timers.now() > sliceEnd || (engine.msUntilPoll <= FRAME_MS + 1 && engine.awaitsPromise);
      if (givesWay && !engine.hasEnded && !this.isPaused) return "cut short";
    }
    return "stopped";
  }
}

const RUNNERS = { real: RealRunner, fast: FastRunner, manual: Runner };

/** Nothing runs until the runner is woken. */
export function createRunner(clock: ClockName, engine: Engine, timers: Timers): Runner {
  return new RUNNERS[clock](engine, timers);
}
