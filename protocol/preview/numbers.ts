const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const FRONT_NUMBER = /^(-?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?/;
const FIXED_ONE = 65536;
const LARGEST_EXPONENT = 12;

export function isJsonNumber(word: string): boolean {
  return JSON_NUMBER.test(word) && Number.isFinite(Math.fround(Number(word)));
}

/** The number at the front of a word, or 0, as the real host reads it: in 65536ths, cut before any exponent acts. */
export function readFixedPoint(word: string): number {
  const [, minus, whole = "", fraction = "", exponent = "0"] = FRONT_NUMBER.exec(word) ?? [];
  let count = Number(whole) * FIXED_ONE + Math.floor(Number(`0.${fraction}`) * FIXED_ONE);
  const power = Number(exponent);
  for (let left = Math.min(Math.abs(power), LARGEST_EXPONENT); left > 0; left--)
    count = power > 0 ? count * 10 : Math.trunc(count / 10);
  const value = Math.fround(count) / FIXED_ONE;
  return Number.isFinite(value) ? (minus ? 0 - value : value) : 0;
}
