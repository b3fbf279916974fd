import { clamp } from "../../layout/index.ts";
import { FRAME_MS } from "../base/frame-clock.ts";
import { Runner } from "./runner.ts";

/** The longest that a quiet engine sleeps: a tenth of a second. */
const MAX_FRAMES_AT_ONCE = 6;

/**
 * Sixty frames in each real second. Waking that often costs over 1% of a core, so while nothing is going on it sleeps
 * through several frames and then runs them together. It never sleeps through a poll, so no client can tell.
 */
export class RealRunner extends Runner {
  #dueAt = 0;
  #previousAt = 0;
  #framesDue = 1;
  readonly #stopwatch = () => this.timers.now();

  override wake(): void {
    if (this.#framesDue > 1 && this.engine.hasInputWaiting) this.cancel();
    super.wake();
  }

  protected override start(): void {
    this.#dueAt = this.timers.now();
    this.#previousAt = this.#dueAt - FRAME_MS;
    this.#framesDue = 1;
    this.#tick();
  }

  readonly #tick = (): void => {
    const { engine, timers } = this;
    const stopwatch = this.#stopwatch;
    const now = timers.now();
    const { changeCount } = engine;
    const elapsedMs = (now - this.#previousAt) / this.#framesDue;
    const isOverdue = this.startSlice();
    for (let frame = 0; frame < this.#framesDue; frame++) {
      engine.frame({ elapsedMs, stopwatch, isOverdue });
      if (engine.isMidFrame) break;
    }
    this.#previousAt = now;
    const quiet = engine.changeCount === changeCount && !(engine.isBusy || engine.isMidFrame || engine.hasInputWaiting);
    this.#framesDue = quiet ? clamp(Math.round(engine.msUntilPoll / FRAME_MS), 1, MAX_FRAMES_AT_ONCE) : 1;
    // Timers are coarse, so each frame is due a fixed time after the last was. After a stall, the count starts afresh.
    this.#dueAt = (now - this.#dueAt > FRAME_MS ? now : this.#dueAt) + this.#framesDue * FRAME_MS;
    this.#goOn();
  };

  /** A frame that has stopped half-way goes on at once. Otherwise the next frame waits until it is due. */
  #goOn(): void {
    if (this.engine.isMidFrame) this.continueAfter(0, this.#resumeFrame);
    else this.continueAfter(this.#dueAt - this.timers.now(), this.#tick);
  }

  readonly #resumeFrame = (): void => {
    if (this.engine.isMidFrame) this.engine.frame({ isOverdue: this.startSlice() });
    this.#goOn();
  };
}
