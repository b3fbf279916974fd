import { useEffect, useMemo, useState } from "preact/hooks";
import type { State } from "../api.ts";
import { get } from "./requests.ts";

/** Often enough to play by, while anything is happening. */
const LIVELY_MS = 25;
const QUIET_MS = 200;
const LIVELY_FOR_MS = 1000;
const RETRY_MS = 2000;

export interface Connection {
  readonly state: State | undefined;
  readonly lost: boolean;
  /** Says that the user has just done something, so that its effect shows at once. */
  readonly nudge: () => void;
}

/** Asks for the state, one request at a time, and not at all while the page is hidden. */
export function useConnection(): Connection {
  const [state, setState] = useState<State>();
  const [lost, setLost] = useState(false);
  const poller = useMemo(() => new Poller(setState, setLost), []);
  useEffect(() => {
    poller.nudge();
    document.addEventListener("visibilitychange", poller.nudge);
    return () => document.removeEventListener("visibilitychange", poller.nudge);
  }, [poller]);
  return { state, lost, nudge: poller.nudge };
}

class Poller {
  private timer: number | undefined;
  private asking = false;
  private livelyUntil = 0;
  private shown = "";

  constructor(
    private readonly onState: (state: State) => void,
    private readonly onLost: (lost: boolean) => void,
  ) {}

  readonly nudge = (): void => {
    const wasQuiet = performance.now() > this.livelyUntil;
    this.livelyUntil = performance.now() + LIVELY_FOR_MS;
    if (!this.asking && (wasQuiet || this.timer === undefined)) this.poll();
  };

  private readonly poll = async (): Promise<void> => {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (document.hidden) return;
    this.asking = true;
    const state = await get<State>("state").catch(() => undefined);
    this.asking = false;
    this.onLost(!state);
    if (state) this.accept(state);
    const wait = performance.now() < this.livelyUntil ? LIVELY_MS : QUIET_MS;
    this.timer = setTimeout(this.poll, state ? wait : RETRY_MS);
  };

  private accept(state: State): void {
    const shown = JSON.stringify([state.windows, state.lastSeq]);
    if (shown !== this.shown) this.livelyUntil = performance.now() + LIVELY_FOR_MS;
    this.shown = shown;
    this.onState(state);
  }
}
