import type { Element, Measurement } from "../tree/element.ts";
import { type Measure, type MeasuringContext, measureElement } from "./measure-element.ts";

const STEPS_PER_RANGE = 500;

/** Positive 32-bit floats are in the same order as their bits, so the next float is the next integer. */
const FLOAT = new Float32Array(1);
const BITS = new Int32Array(FLOAT.buffer);
const INFINITY_BITS = 0x7f800000;

function bitsOf(width: number): number {
  FLOAT[0] = width;
  return BITS[0] as number;
}

function widthOf(bits: number): number {
  BITS[0] = bits;
  return FLOAT[0] as number;
}

export function covers({ leastAvailable, mostAvailable }: Measurement, available: number): boolean {
  return available >= leastAvailable && available <= mostAvailable;
}

/**
 * A row that overflows measures its children twice, so each level of such rows doubles the number of widths that the
 * innermost elements are measured with. Few of those widths give different results. This measurer finds the exact
 * range of widths that each result holds for, and so measures an element about once for each result.
 */
export class RangeMeasurer {
  readonly #known = new Map<Element, Measurement[]>();
  readonly #context: MeasuringContext;

  constructor(context: MeasuringContext) {
    this.#context = context;
  }

  measure(element: Element, available: number): Measurement {
    const known = this.#known.get(element) ?? [];
    this.#context.budget.spend(known.length >> 2);
    const found = known.find((candidate) => covers(candidate, available));
    if (found) return found;
    this.#context.budget.spend(STEPS_PER_RANGE);
    const answers: Measurement[] = [];
    const fresh = measureElement(element, available, this.#context, (child, room) => {
      const answer = this.measure(child, room);
      answers.push(answer);
      return answer;
    });
    if (available > 0 && Number.isFinite(available)) this.#widen(fresh, answers);
    this.#known.set(element, known);
    return merge(fresh, known);
  }

  /**
   * Another width gives the same result if it gets the same answers from the same children. Every width that is handed
   * down grows with the available one, so the widths that do so form one unbroken range.
   */
  #widen(fresh: Measurement, answers: readonly Measurement[]): void {
    let asked = 0;
    let sameAnswers = true;
    const replay: Measure = (child, room) => {
      const answer = answers[asked++] ?? fresh;
      sameAnswers &&= answer.element === child && covers(answer, room);
      return answer;
    };
    const holds = (available: number): boolean => {
      asked = 0;
      sameAnswers = true;
      const probe = measureElement(fresh.element, available, this.#context, replay);
      return sameAnswers && asked === answers.length && probe.fit === fresh.fit && isSameResult(probe, fresh);
    };
    const start = bitsOf(fresh.leastAvailable);
    fresh.leastAvailable = widthOf(furthest(start, 1, holds));
    fresh.mostAvailable = widthOf(furthest(start, INFINITY_BITS - 1, holds));
  }
}

/** Adds a measurement to the known ones. It takes over the range of any that it touches and that has the same result. */
function merge(fresh: Measurement, known: Measurement[]): Measurement {
  let merged = fresh;
  for (const other of known.filter((other) => touches(other, fresh) && isSameResult(other, fresh))) {
    other.leastAvailable = Math.min(other.leastAvailable, merged.leastAvailable);
    other.mostAvailable = Math.max(other.mostAvailable, merged.mostAvailable);
    known.splice(known.indexOf(other), 1);
    merged = other;
  }
  known.push(merged);
  return merged;
}

function touches(a: Measurement, b: Measurement): boolean {
  const least = Math.max(a.leastAvailable, b.leastAvailable);
  const most = Math.min(a.mostAvailable, b.mostAvailable);
  return most > 0 && bitsOf(least) <= bitsOf(most) + 1;
}

/** Finds by bisection how far from `start` towards `limit` the test holds. */
function furthest(start: number, limit: number, holds: (available: number) => boolean): number {
  if (holds(widthOf(limit))) return limit;
  let inside = start;
  for (let outside = limit; Math.abs(outside - inside) > 1; ) {
    const middle = Math.floor((inside + outside) / 2);
    if (holds(widthOf(middle))) inside = middle;
    else outside = middle;
  }
  return inside;
}

function isSameResult(a: Measurement, b: Measurement): boolean {
  if (a === b) return true;
  if (a.width !== b.width || a.height !== b.height || a.naturalHeight !== b.naturalHeight) return false;
  if (a.leastHeight !== b.leastHeight || a.wrapped !== b.wrapped || a.lines?.length !== b.lines?.length) return false;
  return (
    (a.lines ?? []).every(({ text }, index) => text === b.lines?.[index]?.text) &&
    a.flow.every((child, index) => isSameResult(child, b.flow[index] as Measurement)) &&
    a.floating.every((child, index) => isSameResult(child, b.floating[index] as Measurement))
  );
}
