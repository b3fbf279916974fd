const INT32_LIMIT = 2 ** 31;

/** Reads a sign and decimal digits, or hex such as `$1F` or `0x1F`, within 32 bits. Anything else gives undefined. */
export function strictInteger(text: string): number | undefined {
  const match = /^([+-]?)(?:(\d+)|(?:\$|0x)([\da-f]+))$/i.exec(text);
  if (!match) return undefined;
  const [, sign, decimal, hex = ""] = match;
  const size = decimal ? Number(decimal) : Number.parseInt(hex, 16);
  // Pascal reads eight hex digits as a bit pattern, so `$FFFFFFFF` is -1.
  const limit = hex ? 2 * INT32_LIMIT - 1 : INT32_LIMIT - (sign === "-" ? 0 : 1);
  return size > limit ? undefined : (sign === "-" ? -size : size) | 0;
}

/** The real engine's reader, which gathers digits and skips whatever lies between. Undefined with no digit. */
export function looseInteger(text: string): number | undefined {
  const start = text.search(/[\d$-]/);
  if (start < 0) return undefined;
  const radix = text[start] === "$" ? 16 : 10;
  let size: number | undefined;
  for (let at = start; at < text.length; at++) {
    const digit = Number.parseInt(text.charAt(at), radix);
    if (!Number.isNaN(digit)) size = ((size ?? 0) * radix + digit) | 0;
  }
  return size !== undefined && text[start] === "-" ? -size | 0 : size;
}

/** Writes a number with at most `places` decimals, with no trailing zeros. */
export function decimal(value: number, places: number): string {
  return Number.isInteger(value) ? String(value) : value.toFixed(places).replace(/\.?0+$/, "");
}

/** Rounds as Pascal's `Round` does: a tie goes to the even neighbour. */
export function roundToEven(value: number): number {
  const nearest = Math.round(value);
  return (nearest - value === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest) + 0;
}
