import type { Timers } from "../clock/runner.ts";

export const NODE_TIMERS: Timers = {
  now: () => performance.now(),
  pauseNow: () => performance.now(),
  after(milliseconds, run, background) {
    // The shortest timeout lasts a millisecond, which is far longer than a request takes.
    if (milliseconds === 0 && !background) {
      const immediate = setImmediate(run);
      return () => clearImmediate(immediate);
    }
    const timer = setTimeout(run, Math.round(milliseconds));
    if (background) timer.unref();
    return () => clearTimeout(timer);
  },
};
