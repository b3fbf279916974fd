import { type Budget, checkTextLength, type Value } from "../../layout/index.ts";

export const HOLE = /\{(\d+)\}/g;

/** One language, as one dialect looks its texts up. */
export interface Translator {
  /** The work of looking texts up, which each frame refills. */
  readonly budget: Budget;
  /** A text that is not known is given back as it is. */
  translate(text: string): string;
  /** Answers `t(key, values…)` where that is not built in and `calls` has no answer. */
  keyed?(key: string, values: readonly Value[]): string | undefined;
}

/** Fills each `{n}` of an entry. A hole for which `valueAt` gives nothing stays as it is written. */
export function filled(entry: string, budget: Budget, valueAt: (hole: number) => string | undefined): string {
  let { length } = entry;
  const text = entry.replace(HOLE, (hole, digits: string) => {
    const value = valueAt(Number(digits)) ?? hole;
    length += value.length;
    checkTextLength(length);
    return value;
  });
  budget.spend(length);
  return text;
}
