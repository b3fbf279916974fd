import type { Element, Measurement } from "../tree/element.ts";
import { f32 } from "../value/numbers.ts";
import { type Measure, type MeasuringContext, measureElement } from "./measure-element.ts";
import { furthest, leavesNoGap } from "./width-search.ts";

const STEPS_PER_RANGE = 500;
/** Measuring with this much more width shows how fast the width offered to each child grows with its parent's. */
const A_LITTLE_WIDER = 1 + 1 / 64;

export function covers({ leastAvailable, mostAvailable }: Measurement, available: number): boolean {
  return available >= leastAvailable && available <= mostAvailable;
}

/** A child was measured: the width that it was offered, and the result. */
interface Asked {
  readonly room: number;
  readonly answer: Measurement;
}

/**
 * A row that overflows measures its children twice, so each level of such rows doubles the number of widths that the
 * innermost elements are measured with. Few of those widths give different results. This measurer finds the exact
 * range of widths that each result holds for, and so measures an element about once for each result.
 */
export class RangeMeasurer {
  /** Each element's results, by rising width. Their ranges do not overlap. */
  readonly #known = new Map<Element, Measurement[]>();
  readonly #context: MeasuringContext;

  constructor(context: MeasuringContext) {
    this.#context = context;
  }

  measure(element: Element, available: number): Measurement {
    const known = this.#known.get(element) ?? [];
    const place = countStartingBy(known, available);
    const below = known[place - 1];
    if (below && covers(below, available)) return below;
    this.#context.budget.spend(STEPS_PER_RANGE + (known.length >> 4));
    const asked: Asked[] = [];
    const fresh = measureElement(element, available, this.#context, (child, room) => {
      const answer = this.measure(child, room);
      asked.push({ room, answer });
      return answer;
    });
    this.#known.set(element, known);
    return Number.isNaN(available) ? fresh : this.#insert(fresh, asked, known, place);
  }

  /**
   * Puts a result in its place among the known ones. It is not part of `measure`, which recurses as deep as the tree
   * and so must keep its stack frame small.
   */
  #insert(fresh: Measurement, asked: readonly Asked[], known: Measurement[], place: number): Measurement {
    const available = fresh.leastAvailable;
    // A range often ends just where a neighbour with another result begins. It may reach over one with the same result.
    const ifUnlike = (other?: Measurement) => (other && !isSameResult(other, fresh) ? other : undefined);
    const [lower, upper] = [ifUnlike(known[place - 1]), ifUnlike(known[place])];
    if (available > 0 && available < Infinity)
      this.#widen(fresh, asked, Math.max(lower?.mostAvailable ?? 0, 0), upper?.leastAvailable ?? Infinity);
    const joins = (other?: Measurement) => other && touches(other, fresh) && isSameResult(other, fresh);
    let [first, end] = [place, place];
    while (!lower && joins(known[first - 1])) first--;
    while (!upper && joins(known[end])) end++;
    const merged = merge(fresh, known.slice(first, end));
    known.splice(first, end - first, merged);
    return merged;
  }

  /**
   * Another width gives the same result if it gets the same answers from the same children. Every width that is handed
   * down grows with the available one, so the widths that do so form one unbroken range.
   */
  #widen(fresh: Measurement, asked: readonly Asked[], lowerBound: number, upperBound: number): void {
    const start = fresh.leastAvailable;
    const rooms: number[] = [];
    let count = 0;
    let sameAnswers = true;
    const replay: Measure = (child, room) => {
      const answer = asked[count]?.answer ?? fresh;
      rooms[count++] = room;
      sameAnswers &&= answer.element === child && covers(answer, room);
      return answer;
    };
    const holds = (available: number): boolean => {
      count = 0;
      sameAnswers = true;
      const probe = measureElement(fresh.element, available, this.#context, replay);
      return sameAnswers && count === asked.length && probe.fit === fresh.fit && isSameResult(probe, fresh);
    };

    // These guesses only shorten the search. The range most likely ends where the element no longer fits, or where the
    // width offered to some child leaves the range of that child's result.
    const wider = f32(start * A_LITTLE_WIDER);
    measureElement(fresh.element, wider, this.#context, replay);
    let [least, most] = [fresh.outerWidth <= start ? fresh.outerWidth : lowerBound, upperBound];
    for (const [index, { room, answer }] of asked.entries()) {
      const rate = ((rooms[index] ?? room) - room) / (wider - start);
      if (!(rate > 0)) continue;
      least = Math.max(least, start + (answer.leastAvailable - room) / rate);
      most = Math.min(most, start + (answer.mostAvailable - room) / rate);
    }
    fresh.leastAvailable = furthest(start, lowerBound, least, holds);
    fresh.mostAvailable = furthest(start, upperBound, most, holds);
  }
}

/** How many of the ranges start at or below a width. */
function countStartingBy(known: readonly Measurement[], available: number): number {
  let low = 0;
  for (let high = known.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((known[middle] as Measurement).leastAvailable <= available) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Joins a new range with those of the same result that it touches. An old measurement stands for them all. */
function merge(fresh: Measurement, touching: readonly Measurement[]): Measurement {
  const [merged = fresh] = touching;
  merged.mostAvailable = Math.max(fresh.mostAvailable, (touching.at(-1) ?? fresh).mostAvailable);
  merged.leastAvailable = Math.min(fresh.leastAvailable, merged.leastAvailable);
  return merged;
}

function touches(a: Measurement, b: Measurement): boolean {
  return leavesNoGap(Math.min(a.mostAvailable, b.mostAvailable), Math.max(a.leastAvailable, b.leastAvailable));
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
