import { Refusal } from "../../protocol/refusal.ts";

const MAX_TIMERS = 100_000;

/** What the script has asked to have run later, in game time. */
export class GameTimers {
  /** The last is due first. Timers that are due together run in the order they were set. */
  readonly #timers: { readonly dueMs: number; readonly run: () => void }[] = [];

  get anyPending(): boolean {
    return this.#timers.length > 0;
  }

  /** Returns the function that cancels the timer. */
  set(dueMs: number, run: () => void): () => void {
    const timers = this.#timers;
    if (timers.length >= MAX_TIMERS) throw new Refusal(`no more than ${MAX_TIMERS} timers can be waiting`);
    const timer = { dueMs, run };
    timers.splice(timers.findLastIndex((other) => other.dueMs > dueMs) + 1, 0, timer);
    return () => void (timers.includes(timer) && timers.splice(timers.indexOf(timer), 1));
  }

  runDue(nowMs: number): void {
    while ((this.#timers.at(-1)?.dueMs ?? Infinity) <= nowMs) this.#timers.pop()?.run();
  }
}
