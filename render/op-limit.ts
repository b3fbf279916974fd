import { LimitExceeded } from "../layout/index.ts";

/** Gradients and spaced letters make many operations of one element. This many still fit in a small heap. */
const MAX_OPS = 1_500_000;

export function checkOpCount(count: number): void {
  if (count > MAX_OPS) throw new LimitExceeded(`over the limit of ${MAX_OPS} draw lines in a frame`);
}
