import type { TreeRow } from "../../api.ts";

export interface Branch {
  readonly row: TreeRow;
  readonly parent: Branch | undefined;
  readonly hasChildren: boolean;
  /** False if it or an ancestor is hidden. */
  readonly shown: boolean;
}

/** By id, parents first. */
export type Outline = ReadonlyMap<string, Branch>;

export function outlineOf(rows: readonly TreeRow[]): Outline {
  const outline = new Map<string, Branch>();
  const path: Branch[] = [];
  for (const [index, row] of rows.entries()) {
    const parent = path[row.depth - 1];
    const hasChildren = (rows[index + 1]?.depth ?? 0) > row.depth;
    const branch = { row, parent, hasChildren, shown: row.visible && (parent?.shown ?? true) };
    path[row.depth] = branch;
    outline.set(row.id, branch);
  }
  return outline;
}

/** Those that are not inside a folded one. */
export function unfolded(outline: Outline, isOpen: (branch: Branch) => boolean): Branch[] {
  let foldedAt = Infinity;
  return [...outline.values()].filter((branch) => {
    if (branch.row.depth > foldedAt) return false;
    foldedAt = isOpen(branch) ? Infinity : branch.row.depth;
    return true;
  });
}

export function matching(outline: Outline, words: string): Branch[] {
  const wanted = words.toLowerCase();
  return [...outline.values()].filter(({ row }) =>
    `${row.name} ${row.type} ${row.text}`.toLowerCase().includes(wanted),
  );
}
