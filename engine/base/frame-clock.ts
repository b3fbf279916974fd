import { MAX_FRAME_HISTORY } from "../../protocol/robot/commands.ts";

export const FRAME_MS = 1000 / 60;

/** The record is longer than what `fps` lists, because a rate is worked out from the frames before its last refresh. */
const RING_LENGTH = 1024;

/** The phases of a frame, in order. The rest of a frame's time counts as sleep. */
export const Phase = { messages: 0, logic: 1, render: 2, present: 3 } as const;
const TOTAL = 4;
const COLUMNS = 5;

interface FrameTimes {
  readonly messages: number;
  readonly logic: number;
  readonly render: number;
  readonly present: number;
  readonly sleep: number;
  readonly total: number;
}

/** A frame rate over at least so much time and so many frames, worked out afresh at an interval. */
interface Rate {
  readonly spanMs: number;
  readonly spanFrames: number;
  readonly refreshMs: number;
  refreshedAt: number;
  lastFrame: number;
}

/** The engine's own time, which moves only when a frame begins, and the record of its latest frames. */
export class FrameClock {
  /** When the current frame began, in whole milliseconds like the engine's timers: three frames are exactly 50. */
  now = 0;
  /** The time of the presented frames alone. Polls and frame rates go by it, so a client's pause does not shift them. */
  presentedMs = 0;
  /** Frames presented so far. */
  frameNum = 0;
  #exactNow = 0;
  #exactPresentedMs = 0;
  readonly #ring = new Float64Array(RING_LENGTH * COLUMNS);
  readonly #quick: Rate = { spanMs: 200, spanFrames: 20, refreshMs: 100, refreshedAt: -Infinity, lastFrame: 0 };
  readonly #smooth: Rate = { ...this.#quick, spanMs: 3000, spanFrames: 60, refreshMs: 500 };
  #stopwatch: (() => number) | undefined;
  #lapStart = 0;

  /** With no stopwatch time is virtual, and the frame's work takes none of it. */
  begin(elapsedMs: number, stopwatch: (() => number) | undefined): void {
    this.#exactNow += elapsedMs;
    this.now = Math.round(this.#exactNow);
    this.#ring[cell(this.frameNum, TOTAL)] = elapsedMs;
    this.#stopwatch = stopwatch;
    this.#lapStart = stopwatch?.() ?? 0;
  }

  endPhase(phase: number): void {
    const lapEnd = this.#stopwatch?.() ?? 0;
    this.#ring[cell(this.frameNum, phase)] = lapEnd - this.#lapStart;
    this.#lapStart = lapEnd;
  }

  /** Ends a frame that may poll. While the window is minimized such a frame is not `shown`, and has no number. */
  present(shown: boolean): void {
    this.endPhase(Phase.present);
    this.#exactPresentedMs += this.#ring[cell(this.frameNum, TOTAL)] ?? 0;
    this.presentedMs = Math.round(this.#exactPresentedMs);
    if (!shown) return;
    this.frameNum++;
    this.#refresh(this.#quick);
    this.#refresh(this.#smooth);
  }

  get fps(): number {
    return this.#measure(this.#quick);
  }

  get smoothFps(): number {
    return this.#measure(this.#smooth);
  }

  /** The latest frames, oldest first. */
  history(count: number): FrameTimes[] {
    const length = Math.min(count, this.frameNum, MAX_FRAME_HISTORY);
    return Array.from({ length }, (_, index) => this.#timesOf(this.frameNum - length + index));
  }

  get latest(): FrameTimes {
    return this.#timesOf(Math.max(0, this.frameNum - 1));
  }

  #timesOf(frame: number): FrameTimes {
    const start = cell(frame, 0);
    const [messages = 0, logic = 0, render = 0, present = 0, total = 0] = this.#ring.subarray(start, start + COLUMNS);
    return { messages, logic, render, present, total, sleep: Math.max(0, total - messages - logic - render - present) };
  }

  #refresh(rate: Rate): void {
    if (this.presentedMs - rate.refreshedAt < rate.refreshMs) return;
    rate.refreshedAt = this.presentedMs;
    rate.lastFrame = this.frameNum;
  }

  /** Works out a frame rate. As in the real engine, the fastest and the slowest tenth of the frames are left out. */
  #measure({ spanMs, spanFrames, lastFrame }: Rate): number {
    const times: number[] = [];
    let covered = 0;
    while (times.length < Math.min(lastFrame, MAX_FRAME_HISTORY) && (covered < spanMs || times.length < spanFrames)) {
      const total = this.#ring[cell(lastFrame - 1 - times.length, TOTAL)] ?? 0;
      times.push(total);
      covered += total;
    }
    const tenth = Math.floor(times.length / 10);
    const kept = times.sort((a, b) => a - b).slice(tenth, times.length - tenth);
    const sum = kept.reduce((all, each) => all + each, 0);
    return sum > 0 ? (1000 * kept.length) / sum : 0;
  }
}

function cell(frame: number, column: number): number {
  return (frame % RING_LENGTH) * COLUMNS + column;
}
