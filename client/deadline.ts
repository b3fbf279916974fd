import { setTimeout as sleep } from "node:timers/promises";
import { MAX_TIMER_MS, TimeoutError } from "./errors.ts";

/** Gives the work's result, or throws a `TimeoutError` with the message if the work takes too long. */
export async function within<Value>(
  timeoutMs: number,
  work: Value | PromiseLike<Value>,
  message: string,
): Promise<Value> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new TimeoutError(message)), Math.min(timeoutMs, MAX_TIMER_MS));
  });
  try {
    return await Promise.race([work, expiry]);
  } finally {
    clearTimeout(timer);
  }
}

/** Why an attempt must be made again. */
export class Obstacle {
  readonly description: string;

  constructor(description: string) {
    this.description = description;
  }
}

/** The time in which a client waits for a condition. An in-process game on a virtual clock hands in its own. */
export interface ClientTime {
  /** Milliseconds since any fixed moment. */
  now(): number;
  sleep(milliseconds: number): void | Promise<void>;
}

export const REAL_TIME: ClientTime = { now: () => performance.now(), sleep: (milliseconds) => sleep(milliseconds) };

/** This is just over one frame, so that a game on a virtual clock moves between two attempts. */
const RETRY_MS = 20;

/** Makes an attempt until nothing is in its way. The timeout names the goal and the last obstacle. */
export async function retry<Value>(
  goal: string,
  timeoutMs: number,
  attempt: () => Promise<Value | Obstacle>,
  time = REAL_TIME,
): Promise<Value> {
  const deadline = time.now() + timeoutMs;
  for (;;) {
    const outcome = await attempt();
    if (!(outcome instanceof Obstacle)) return outcome;
    if (Number.isNaN(deadline) || time.now() >= deadline) {
      throw new TimeoutError(`${goal}: gave up after ${timeoutMs} ms; ${outcome.description}`);
    }
    await time.sleep(RETRY_MS);
  }
}
