import { clamp } from "../../layout/index.ts";
import { roundToEven } from "../../protocol/robot/numbers.ts";

/** A drag spreads the range over the bar's length less this much. */
const DRAG_MARGIN = 8;

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A smooth move in progress. */
interface Glide {
  readonly from: number;
  readonly to: number;
  readonly startMs: number;
  readonly durationMs: number;
}

/** A scroll bar's numbers, with no geometry of its own. */
export class ScrollRange {
  min = 0;
  max = 100;
  page = 0;
  step = 1;
  private current = 0;
  private glide: Glide | undefined;

  get extent(): number {
    return this.max - this.min;
  }

  get value(): number {
    return this.limit(this.current);
  }

  /** Where the value will be once it has stopped moving. */
  get target(): number {
    return this.limit(this.glide?.to ?? this.current);
  }

  get isGliding(): boolean {
    return this.glide !== undefined;
  }

  jumpTo(value: number): void {
    this.glide = undefined;
    this.current = this.limit(value);
  }

  glideTo(value: number, nowMs: number): void {
    const [from, to] = [this.value, this.limit(value)];
    const durationMs = clamp(roundToEven((500 * Math.abs(to - from)) / this.page), 60, 350);
    this.glide = { from, to, startMs: nowMs, durationMs };
  }

  advance(nowMs: number): void {
    if (!this.glide) return;
    const { from, to, startMs, durationMs } = this.glide;
    const elapsed = (nowMs - startMs) / durationMs;
    if (elapsed >= 1) this.jumpTo(to);
    else this.current = from + (to - from) * eased(elapsed);
  }

  /** The slider as fractions of the bar, widened to at least `leastShare` of it. */
  slider(leastShare: number): Span {
    if (this.extent <= 0) return { start: 0, end: 1 };
    const start = (this.value - this.min) / this.extent;
    const end = Math.min(1, start + this.page / this.extent);
    const lack = Math.max(0, leastShare - (end - start));
    return { start: start - lack * start, end: end + lack * (1 - start) };
  }

  /** Where a press beside the slider jumps to. */
  valueAt(offset: number, length: number): number {
    return this.min + ((this.extent - this.page) * offset) / length;
  }

  /** How far along the slider a press has taken hold. */
  gripAt(offset: number, length: number): number {
    return offset - roundToEven(((this.value - this.min) / this.extent) * (length - DRAG_MARGIN));
  }

  draggedValue(offset: number, grip: number, length: number): number {
    const share = clamp((offset - grip) / Math.max(1, length - DRAG_MARGIN), 0, 1);
    return this.limit(roundToEven(this.min + this.extent * share));
  }

  limit(value: number): number {
    return clamp(value, this.min, this.max - this.page);
  }
}

/** Speeds up over the first quarter and slows down over the last. */
function eased(elapsed: number): number {
  if (elapsed < 0.25) return (8 * elapsed ** 2) / 3;
  return elapsed > 0.75 ? 1 - (8 * (1 - elapsed) ** 2) / 3 : (4 * elapsed) / 3 - 1 / 6;
}
