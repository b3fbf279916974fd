import { closest, distance } from "fastest-levenshtein";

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
