/** Runs `work` with a signal that fires after `limitMs`. */
export async function withTimeLimit<T>(limitMs: number, work: (timeUp: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const reason = new Error(`nothing within the case's time limit of ${limitMs / 1000} s`);
  const timer = setTimeout(() => controller.abort(reason), limitMs);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
  }
}

/** Waits for `work`, but gives up with the signal's reason once it fires. */
export function unlessAborted<T>(timeUp: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(timeUp.reason);
    if (timeUp.aborted) giveUp();
    timeUp.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => timeUp.removeEventListener("abort", giveUp));
  });
}
