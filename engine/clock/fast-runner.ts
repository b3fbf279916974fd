import { FRAME_MS } from "../base/frame-clock.ts";
import { Runner } from "./runner.ts";

/** Half a second: long enough for a transition or a smooth scroll that a batch began. */
const SETTLING_FRAMES = 30;

const NOT_LISTENING = { listening: false };

/** The same frames with no waiting. The mailbox is read only while time stands still, so every run is alike. */
export class FastRunner extends Runner {
  #settling = 0;
  /** Defined from the end of a slice until the run of frames that it cut short is over. */
  #afterRun: (() => void)[] | undefined;

  /** Resolves only once the settling frames have run too, so that the next batch finds the same frame on every run. */
  override async send(batch: string): Promise<string> {
    const answers = await super.send(batch);
    if (this.#afterRun) await new Promise<void>((resolve) => this.#afterRun?.push(resolve));
    return answers;
  }

  override pause(): void {
    super.pause();
    this.#endRun();
  }

  protected override start(): void {
    const { engine } = this;
    if (engine.frameNum === 0) engine.frame(NOT_LISTENING);
    if (engine.hasInputWaiting) this.#settling = SETTLING_FRAMES;
    this.#work();
  }

  readonly #work = (): void => {
    if (this.#runSlice() === "stopped") this.#endRun();
    else {
      this.#afterRun ??= [];
      this.continueAfter(0, this.#work);
    }
  };

  #endRun(): void {
    for (const resolve of this.#afterRun ?? []) resolve();
    this.#afterRun = undefined;
  }

  #runSlice(): "stopped" | "cut short" {
    const { engine } = this;
    const isOverdue = this.startSlice();
    while (!engine.hasEnded && !this.isPaused) {
      if (engine.isBusy || engine.isMidFrame) this.#settling = SETTLING_FRAMES;
      else if (this.#settling > 0) this.#settling--;
      else if (!engine.hasInputWaiting) {
        if (engine.collect()) continue;
        break;
      }
      if (engine.awaitsRealTime) {
        engine.frame();
        this.continueAfter(FRAME_MS, this.#work);
        break;
      }
      engine.frame({ ...NOT_LISTENING, isOverdue });
      // A promise gets its turn before each poll, so the frame that answers it does not depend on where slices end.
      const givesWay = isOverdue() || (engine.msUntilPoll <= FRAME_MS + 1 && engine.awaitsPromise);
      if (givesWay && !engine.hasEnded && !this.isPaused) return "cut short";
    }
    return "stopped";
  }
}
