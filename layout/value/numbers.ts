/** Every real in ludic is a 32-bit float, rounded after each operation. Doubles give visibly different layouts. */
export const f32 = Math.fround;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export function roundHalfAway(value: number): number {
  return value < 0 ? -Math.round(-value) : Math.round(value);
}

const ZERO = 48;
const TENTH = f32(0.1);

/**
 * Reads the number at the front of a text, or gives 0. It is accumulated digit by digit in 32 bits, as ludic does it,
 * so `0.9` is one step off the nearest float.
 */
export function leadingNumber(text: string): number {
  const negative = text.startsWith("-");
  let value = 0;
  let unit: number | undefined;
  for (let at = negative ? 1 : 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (text[at] === "." && unit === undefined) unit = TENTH;
    else if (digit < 0 || digit > 9) break;
    else if (unit === undefined) value = f32(f32(value * 10) + digit);
    else {
      value = f32(value + f32(digit * unit));
      unit = f32(unit * TENTH);
    }
  }
  return negative ? 0 - value : value;
}
