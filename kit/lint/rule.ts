import { closest, distance } from "fastest-levenshtein";

/** A mistake of the client's. */
export interface Finding {
  readonly rule: string;
  readonly message: string;
}

export interface Rule<Watcher, Context> {
  readonly name: string;
  /** For the manual. */
  readonly finds: string;
  /** Called afresh for each run, so a rule keeps its state in the closure. */
  watch(report: (message: string) => void, context: Context): Watcher;
}

/** No real name is longer, and comparing takes the product of the lengths. */
const MAX_NAME_LENGTH = 200;

/** The name that `written` is probably a slip for, whatever the letter case. */
export function nearest(written: string, names: readonly string[]): string | undefined {
  if (names.length === 0 || written.length > MAX_NAME_LENGTH) return undefined;
  const wanted = written.toLowerCase();
  const lowered = names.map((name) => name.toLowerCase());
  const best = closest(wanted, lowered);
  const slips = distance(wanted, best);
  const isNear = slips <= Math.max(2, best.length / 3) && slips < Math.max(best.length, wanted.length);
  return isNear ? names[lowered.indexOf(best)] : undefined;
}

/** The end of a message; empty if no name is near. */
export function didYouMean(written: string, names: readonly string[]): string {
  const name = nearest(written, names);
  return name === undefined ? "" : `; did you mean ${name}?`;
}
