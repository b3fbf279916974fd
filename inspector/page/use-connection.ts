import { useEffect, useMemo, useState } from "preact/hooks";
import type { InspectorState, Trace } from "../api.ts";
import { get } from "./requests.ts";

/** While anything is happening, the state is asked for often enough to play by. */
const LIVELY_MS = 25;
const QUIET_MS = 200;
const LIVELY_FOR_MS = 1000;
const RETRY_MS = 2000;

export interface Connection {
  readonly state: InspectorState | undefined;
  /** The whole run, once it is over. The page then needs no server. */
  readonly trace: Trace | undefined;
  /** Whether the server has gone without handing the trace over. */
  readonly lost: boolean;
  /** Says that the user has just done something, so that its effect shows at once. */
  readonly nudge: () => void;
}

/** Follows a live run to its end. Given a trace from a file, it makes no request at all. */
export function useConnection(traceInFile: Trace | undefined): Connection {
  const [state, setState] = useState<InspectorState>();
  const [trace, setTrace] = useState(traceInFile);
  const [isSilent, setSilent] = useState(false);
  const [awaitsTrace, setAwaitsTrace] = useState(true);
  const poller = useMemo(() => new Poller(setState, setSilent), []);
  useEffect(() => {
    if (trace) return;
    poller.start();
    // The server answers this only as it stops, so even a hidden page gets the end of the run.
    get<Trace>("page/ending").then(setTrace, () => setAwaitsTrace(false));
    return () => poller.stop();
  }, [poller, trace]);
  const finalState = useMemo(() => trace && stateAtEnd(trace, state), [trace]);
  return { state: finalState ?? state, trace, lost: isSilent && !awaitsTrace, nudge: poller.nudge };
}

function stateAtEnd({ summary }: Trace, last: InspectorState | undefined): InspectorState {
  const unknown = { run: 1, windows: [], mistakes: [], checked: [], edits: 0, resetSeq: 0 };
  return { ...unknown, ...last, ...summary, paused: false, ended: true, framesUntilPoll: null };
}

/** Asks for the state, one request at a time, and not at all while the page is hidden. */
class Poller {
  readonly #onState: (state: InspectorState) => void;
  readonly #onSilence: (isSilent: boolean) => void;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isRunning = false;
  #isAsking = false;
  #livelyUntil = 0;
  #shown = "";

  constructor(onState: (state: InspectorState) => void, onSilence: (isSilent: boolean) => void) {
    this.#onState = onState;
    this.#onSilence = onSilence;
  }

  start(): void {
    this.#isRunning = true;
    document.addEventListener("visibilitychange", this.nudge);
    this.nudge();
  }

  stop(): void {
    this.#isRunning = false;
    document.removeEventListener("visibilitychange", this.nudge);
  }

  readonly nudge = (): void => {
    const wasQuiet = performance.now() > this.#livelyUntil;
    this.#livelyUntil = performance.now() + LIVELY_FOR_MS;
    if (!this.#isAsking && (wasQuiet || this.#timer === undefined)) this.#poll();
  };

  readonly #poll = async (): Promise<void> => {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (document.hidden || !this.#isRunning) return;
    this.#isAsking = true;
    const state = await get<InspectorState>("state").catch(() => undefined);
    this.#isAsking = false;
    this.#onSilence(!state);
    if (state) this.#accept(state);
    const wait = performance.now() < this.#livelyUntil ? LIVELY_MS : QUIET_MS;
    this.#timer = setTimeout(this.#poll, state ? wait : RETRY_MS);
  };

  #accept(state: InspectorState): void {
    const shown = JSON.stringify([state.windows, state.lastSeq]);
    if (shown !== this.#shown) this.#livelyUntil = performance.now() + LIVELY_FOR_MS;
    this.#shown = shown;
    this.#onState(state);
  }
}
