import { FRAME_MS } from "../base/frame-clock.ts";
import { Runner } from "./runner.ts";

/** A client's pause passes in whole steps of this length, so that the machine's small delays change nothing. */
const PAUSE_STEP_MS = 250;
const FRAMES_IN_A_STEP = Math.round(PAUSE_STEP_MS / FRAME_MS);

/** The rest of a longer pause passes when it ends. No timer then holds on to an engine that was never disposed of. */
const FOLLOWED_PAUSE_MS = 60_000;

/**
 * Does what the real clock would, without the waiting. Frames are run only for a request, and for the time that the
 * client lets pass between requests. The mailbox is read only while time stands still, so every run is alike.
 */
export class FastRunner extends Runner {
  /** The client's pause: when it began in real time and in the engine's, and how many of its frames have been run. */
  #idle: { readonly sinceMs: number; readonly presentedMs: number; framesRun: number } | undefined;
  #cancelIdleTimer: (() => void) | undefined;

  override pause(): void {
    super.pause();
    this.#cancelIdleTimer?.();
    this.#idle = undefined;
  }

  protected override start(): void {
    const { engine, timers } = this;
    this.#cancelIdleTimer?.();
    if (engine.presentedMs === 0) engine.frame({ listening: false });
    // Time that went on frames which someone else ran is no pause.
    const idle = this.#idle?.presentedMs === engine.presentedMs ? this.#idle : undefined;
    const steps = idle ? Math.floor((timers.pauseNow() - idle.sinceMs) / PAUSE_STEP_MS) : 0;
    this.#work(steps * FRAMES_IN_A_STEP);
  }

  #work(pauseFrames: number): void {
    const { engine } = this;
    const isOverdue = this.startSlice();
    let delayMs: number | undefined;
    while (!engine.hasEnded && !this.isPaused) {
      const idle = this.#idle && this.#idle.framesRun < pauseFrames && !engine.isMidFrame ? this.#idle : undefined;
      if (!(idle || engine.isBusy || engine.needsFrame || engine.collect())) {
        this.#standStill();
        return;
      }
      if (delayMs !== undefined) {
        this.continueAfter(delayMs, () => this.#work(pauseFrames));
        return;
      }
      if (idle) idle.framesRun++;
      // A later batch may be what a command is waiting for, so the mailbox is read while real time sets the pace.
      engine.frame({ presents: !idle, listening: engine.awaitsRealTime, isOverdue });
      // A promise gets its turn before each poll, so the frame that answers it does not depend on where slices end.
      const givesWay = engine.isMidFrame || isOverdue() || (engine.awaitsPromise && engine.msUntilPoll <= FRAME_MS + 1);
      if (engine.awaitsRealTime) delayMs = FRAME_MS;
      else if (givesWay) delayMs = 0;
    }
  }

  #standStill(): void {
    const { engine, timers } = this;
    const now = timers.pauseNow();
    if (this.#idle?.presentedMs !== engine.presentedMs)
      this.#idle = { sinceMs: now, presentedMs: engine.presentedMs, framesRun: 0 };
    const pausedMs = now - this.#idle.sinceMs;
    if (pausedMs >= FOLLOWED_PAUSE_MS) return;
    this.#cancelIdleTimer = timers.after(PAUSE_STEP_MS - (pausedMs % PAUSE_STEP_MS), () => this.wake(), true);
  }
}
