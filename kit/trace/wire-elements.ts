import type { ElementDetails, TreeRow } from "./format.ts";
import type { ElementView } from "./viewer.ts";

/** An element of someone else's engine, with as much as the wire has told of it. */
export function wireElement(row: TreeRow, told: Partial<ElementDetails> = {}): ElementView {
  const details = { box: row.box, edges: null, source: null, fields: [], state: [], rules: [], ...told };
  const stamp = [JSON.stringify([row, told])];
  return { id: row.id, stamp: () => stamp, row: () => row, details: () => details };
}

/** Makes ids of keys or names. They outlive a reload, but someone else's engine may repeat one, so a repeat is numbered. */
export function uniqueIds(): (key: string) => string {
  const counts = new Map<string, number>();
  return (key) => {
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return key && count === 1 ? key : `${key} ${count}`;
  };
}
