/** A list written as changes to an earlier one: each step is a new item, or a run of the earlier list's items. */
export type ListPatch<Item> = readonly (Item | Run)[];

type Run = [start: number, count: number];

/** How many items in a row may be removed before the search for the next unchanged one gives up. */
const LOOKAHEAD = 24;

/** Takes time in proportion to the lists. The patch is always right, and short if the lists are much alike. */
export function makePatch<Item extends object>(
  before: readonly Item[],
  after: readonly Item[],
  isSame: (a: Item, b: Item) => boolean,
): ListPatch<Item> {
  const matches = (old: number, now: number) => old < before.length && isSame(before[old] as Item, after[now] as Item);
  const shift = before.length - after.length;
  const patch: (Item | Run)[] = [];
  let run: Run | undefined;
  let expected = 0;

  function find(now: number): number | undefined {
    if (matches(expected, now)) return expected;
    // After a long removal or insertion, the rest of the list has the same distance from the end as before.
    if (now + shift >= 0 && matches(now + shift, now)) return now + shift;
    for (let old = expected + 1; old <= expected + LOOKAHEAD; old++) if (matches(old, now)) return old;
    return shift !== 0 && matches(now, now) ? now : undefined;
  }

  for (let now = 0; now < after.length; now++) {
    const old = find(now);
    if (old === undefined) {
      patch.push(after[now] as Item);
      run = undefined;
      continue;
    }
    if (run && old === expected) run[1]++;
    else {
      run = [old, 1];
      patch.push(run);
    }
    expected = old + 1;
  }
  return patch;
}

export function applyPatch<Item extends object>(before: readonly Item[], patch: ListPatch<Item>): Item[] {
  const after: Item[] = [];
  for (const step of patch) {
    if (!Array.isArray(step)) after.push(step);
    else for (let at = step[0]; at < step[0] + step[1]; at++) after.push(before[at] as Item);
  }
  return after;
}
