import type { Dialect } from "../../protocol/robot/dialect.ts";
import type { Adapters } from "./adapters.ts";
import { Events } from "./events.ts";
import { FrameClock } from "./frame-clock.ts";
import { Log } from "./log.ts";
import { Signals } from "./signals.ts";
import { GameTimers } from "./timers.ts";

/** What every part of one running engine may use. It holds no window, scene or widget. */
export interface Services {
  readonly dialect: Dialect;
  readonly clock: FrameClock;
  readonly timers: GameTimers;
  readonly events: Events;
  readonly log: Log;
  readonly signals: Signals;
  readonly adapters: Adapters;
  /** The edit boxes have a clipboard of their own, so that a test never touches the machine's. */
  readonly clipboard: { text: string };
  /** False makes every part work its results out afresh. That is slow, and only shows that no cache changes them. */
  readonly caches: boolean;
}

export function createServices(dialect: Dialect, adapters: Adapters, caches: boolean): Services {
  const clock = new FrameClock();
  const events = new Events(() => clock.frameNum);
  const log = new Log(events, adapters.log);
  return {
    dialect,
    clock,
    timers: new GameTimers(),
    events,
    log,
    signals: new Signals(events, log, adapters.cpuMs),
    adapters,
    clipboard: { text: "" },
    caches,
  };
}
