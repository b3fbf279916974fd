const WARM_UP_ROUNDS = 2;
const LEAST_ROUNDS = 5;
/** Slow work stops at the least number of rounds once it has taken this long. */
const PATIENCE_MS = 3000;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/**
 * The median time of a piece of work, in milliseconds. `prepare` is not timed, and gives the work for one round;
 * the work throws if the reply it gets is wrong.
 */
export async function timeRounds(rounds: number, prepare: (round: number) => () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  const began = performance.now();
  for (let round = 0; round < rounds + WARM_UP_ROUNDS; round++) {
    const work = prepare(round);
    const start = performance.now();
    await work();
    if (round >= WARM_UP_ROUNDS) times.push(performance.now() - start);
    if (times.length >= LEAST_ROUNDS && performance.now() - began > PATIENCE_MS) break;
  }
  return median(times);
}
