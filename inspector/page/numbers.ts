/** Writes a number with at most two decimals. */
export const short = (value: number): string => String(Math.round(value * 100) / 100);

/** Writes a count with separators, and with its noun if one is given: `1,200 requests`. */
export function counted(count: number, noun?: string): string {
  const digits = count.toLocaleString("en");
  return noun ? `${digits} ${noun}${count === 1 ? "" : "s"}` : digits;
}
