import type { Element, Measurement } from "../tree/element.ts";
import { type MeasuringContext, measureElement } from "./measure-element.ts";
import { covers, RangeMeasurer } from "./range-measurer.ts";

const STEPS_PER_MEASUREMENT = 50;
/** Finding a range costs as much as dozens of measurements, so it waits until an element has had this many more. */
const MEASUREMENTS_BEFORE_RANGES = 16;

/** Measures a tree once, reusing the measurements that its elements still have. */
export class Measurer {
  /** How often each element has been measured beyond the two results that it can keep. */
  readonly #repeats = new Map<Element, number>();
  readonly #context: MeasuringContext;
  readonly #ranges: RangeMeasurer;

  constructor(context: MeasuringContext) {
    this.#context = context;
    this.#ranges = new RangeMeasurer(context);
  }

  readonly measure = (element: Element, available: number): Measurement => {
    const { measurement, secondMeasurement } = element;
    if (measurement && covers(measurement, available)) return measurement;
    if (secondMeasurement && covers(secondMeasurement, available)) return secondMeasurement;
    this.#context.budget.spend(STEPS_PER_MEASUREMENT);
    const repeats = secondMeasurement ? (this.#repeats.get(element) ?? 0) + 1 : 0;
    if (repeats > 0) this.#repeats.set(element, repeats);
    element.secondMeasurement = measurement;
    element.measurement =
      repeats > MEASUREMENTS_BEFORE_RANGES && this.#context.findsRanges
        ? this.#ranges.measure(element, available)
        : measureElement(element, available, this.#context, this.measure);
    return element.measurement;
  };
}
