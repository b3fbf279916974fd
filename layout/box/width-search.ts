/** Positive 32-bit floats are in the same order as their bits, so the next float is the next integer. */
const FLOAT = new Float32Array(1);
const BITS = new Int32Array(FLOAT.buffer);

/** Rounding puts a guess a few floats off, so the search first tries the floats at these distances from it. */
const OFFSETS_FROM_GUESS = [4, -4, 64, -64];

function bitsOf(width: number): number {
  FLOAT[0] = width;
  return BITS[0] as number;
}

function widthOf(bits: number): number {
  BITS[0] = bits;
  return FLOAT[0] as number;
}

/** Whether no 32-bit float lies between two positive widths, or they are the wrong way round. */
export function leavesNoGap(lower: number, upper: number): boolean {
  return lower > 0 && bitsOf(upper) <= bitsOf(lower) + 1;
}

/**
 * Finds the last 32-bit float for which a test holds, going from `start` towards `bound`, which is left out. The test
 * must hold at `start`, and never again once it has failed. A good guess saves most of the bisection.
 */
export function furthest(start: number, bound: number, guess: number, holds: (width: number) => boolean): number {
  let inside = bitsOf(start);
  let outside = bitsOf(bound) + (bound > start ? -1 : 1);
  if (holds(widthOf(outside))) return widthOf(outside);
  for (let step = 0; Math.abs(outside - inside) > 1; step++) {
    const offset = OFFSETS_FROM_GUESS[step];
    const middle = offset === undefined ? Math.floor((inside + outside) / 2) : bitsOf(guess) + offset;
    if ((middle - inside) * (outside - middle) <= 0) continue;
    if (holds(widthOf(middle))) inside = middle;
    else outside = middle;
  }
  return widthOf(inside);
}
