import { setTimeout as sleep } from "node:timers/promises";

/** Waits in real time, whatever the engine's clock. The signal cuts it short, and that is no error. */
export async function pause(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  if (milliseconds > 0) await sleep(milliseconds, undefined, { signal }).catch(() => {});
}
