/** What using a combo box has told of its items, which no command lists. */
export interface ItemClues {
  /** How many there are, if its pop-up was seen. */
  count?: number;
  /** Items whose index is known. */
  readonly at: [item: string, index: number][];
  /** An item, and the one that the arrow keys reached from it by that many steps down. */
  readonly steps: [from: string, to: string, steps: number][];
}

/** An order of items that agrees with the clues. `first` is the first caption seen, which may be only a placeholder. */
export function itemsFrom({ count = 0, at, steps }: ItemClues, first: string): string[] {
  const items: (string | undefined)[] = [];
  const put = (item: string, index: number) => {
    const fits = item !== "" && index >= 0 && items[index] === undefined && !items.includes(item);
    if (fits) items[index] = item;
    return fits;
  };
  const spread = (along: ItemClues["steps"]) => {
    const follows = ([from, to, down]: ItemClues["steps"][number]) =>
      (items.includes(from) && put(to, items.indexOf(from) + down)) ||
      (items.includes(to) && put(from, items.indexOf(to) - down));
    while (along.some(follows));
  };
  const firstGap = () => Array.from([...items, undefined]).indexOf(undefined);

  const isItem = steps.some(([, to]) => to === first) || at.some(([item]) => item === first);
  for (const [item, index] of at) put(item, index);
  spread(steps.filter(([from]) => isItem || from !== first));
  spread(steps);
  // What is left was reached only from items of unknown place. The topmost of each such chain takes the first gap.
  const downwards = steps.map(([from, to, down]) => (down > 0 ? [from, to] : [to, from]));
  const tops = downwards.filter(([upper]) => !downwards.some(([, lower]) => lower === upper));
  for (const item of [...tops.flat(), ...downwards.flat(), first]) {
    const hasRoom = item !== first || isItem || count === 0 || firstGap() < count;
    if (item && hasRoom && put(item, firstGap())) spread(steps);
  }
  return Array.from(
    { length: Math.max(count, items.length) },
    (_, index) => items[index] ?? `Item ${index + 1} (not seen)`,
  );
}
