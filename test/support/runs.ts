/** A few runs with a fixed seed; `FUZZ_RUNS=100000 FUZZ_SEED=7` makes a long run of the same tests. */
export function runs(count: number) {
  return { numRuns: Number(process.env.FUZZ_RUNS ?? count), seed: Number(process.env.FUZZ_SEED ?? 20270102) };
}
