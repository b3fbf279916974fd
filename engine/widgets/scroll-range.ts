import { clamp } from "../../layout/index.ts";
import { roundToEven } from "../../protocol/robot/numbers.ts";
import { tracked } from "../base/tracked.ts";

/** A drag spreads the range over the bar's length less this much. */
const DRAG_MARGIN = 8;

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A smooth move in progress. */
interface SmoothMove {
  readonly from: number;
  readonly to: number;
  readonly startMs: number;
  readonly durationMs: number;
}

/** A scroll bar's numbers, with no geometry of its own. */
export class ScrollRange {
  readonly limits: { min: number; max: number; page: number; step: number };
  readonly #state: { current: number };
  #smoothMove: SmoothMove | undefined;

  constructor(onChange: () => void) {
    this.limits = tracked({ min: 0, max: 100, page: 0, step: 1 }, onChange);
    this.#state = tracked({ current: 0 }, onChange);
  }

  get extent(): number {
    return this.limits.max - this.limits.min;
  }

  get value(): number {
    return this.limit(this.#state.current);
  }

  /** Where the value will be once it has stopped moving. */
  get target(): number {
    return this.limit(this.#smoothMove?.to ?? this.#state.current);
  }

  get isMoving(): boolean {
    return this.#smoothMove !== undefined;
  }

  jumpTo(value: number): void {
    this.#smoothMove = undefined;
    this.#state.current = this.limit(value);
  }

  moveSmoothlyTo(value: number, nowMs: number): void {
    const [from, to] = [this.value, this.limit(value)];
    const durationMs = clamp(roundToEven((500 * Math.abs(to - from)) / this.limits.page), 60, 350);
    this.#smoothMove = { from, to, startMs: nowMs, durationMs };
  }

  advance(nowMs: number): void {
    if (!this.#smoothMove) return;
    const { from, to, startMs, durationMs } = this.#smoothMove;
    const elapsed = (nowMs - startMs) / durationMs;
    if (elapsed >= 1) this.jumpTo(to);
    else this.#state.current = from + (to - from) * eased(elapsed);
  }

  /** The slider as fractions of the bar, widened to at least `leastShare` of it. */
  slider(leastShare: number): Span {
    if (this.extent <= 0) return { start: 0, end: 1 };
    const start = (this.value - this.limits.min) / this.extent;
    const end = Math.min(1, start + this.limits.page / this.extent);
    const lack = Math.max(0, leastShare - (end - start));
    return { start: start - lack * start, end: end + lack * (1 - start) };
  }

  /** Where a press beside the slider jumps to. */
  valueAt(offset: number, length: number): number {
    return this.limits.min + ((this.extent - this.limits.page) * offset) / length;
  }

  /** How far along the slider a press has taken hold. */
  grabOffsetAt(offset: number, length: number): number {
    return offset - roundToEven(((this.value - this.limits.min) / this.extent) * (length - DRAG_MARGIN));
  }

  draggedValue(offset: number, grabOffset: number, length: number): number {
    const share = clamp((offset - grabOffset) / Math.max(1, length - DRAG_MARGIN), 0, 1);
    return this.limit(roundToEven(this.limits.min + this.extent * share));
  }

  limit(value: number): number {
    return clamp(value, this.limits.min, this.limits.max - this.limits.page);
  }
}

/** Speeds up over the first quarter and slows down over the last. */
function eased(elapsed: number): number {
  if (elapsed < 0.25) return (8 * elapsed ** 2) / 3;
  return elapsed > 0.75 ? 1 - (8 * (1 - elapsed) ** 2) / 3 : (4 * elapsed) / 3 - 1 / 6;
}
