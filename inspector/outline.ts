import type { Point } from "../layout/shapes.ts";
import { sameName } from "../protocol/text.ts";
import type { TreeRow } from "./api.ts";

export interface Branch {
  readonly row: TreeRow;
  readonly parent: Branch | undefined;
  readonly hasChildren: boolean;
  /** False if the element or one of its ancestors is hidden. */
  readonly shown: boolean;
}

/** The elements by id, parents first. */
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

/** The elements that are not inside a folded one. */
export function unfolded(outline: Outline, isOpen: (branch: Branch) => boolean): Branch[] {
  let foldedAt = Infinity;
  return [...outline.values()].filter((branch) => {
    if (branch.row.depth > foldedAt) return false;
    foldedAt = isOpen(branch) ? Infinity : branch.row.depth;
    return true;
  });
}

/** Finds part of a name, a type, a class or a text. `#Name` and `.class` work as they do in a sheet. */
export function matching(outline: Outline, words: string): Branch[] {
  const wanted = words.toLowerCase();
  return [...outline.values()].filter(({ row }) =>
    `#${row.name} ${row.type} ${row.classes.map((name) => `.${name}`).join("")} ${row.text}`
      .toLowerCase()
      .includes(wanted),
  );
}

/** An element as the user chose it. An edit or a reset may give it another id, so its name counts for more. */
export interface Choice {
  readonly id?: string | undefined;
  readonly name: string;
}

export function chosenIn(outline: Outline, { id = "", name }: Choice): Branch | undefined {
  const sameId = outline.get(id);
  if (!name || sameId?.row.name === name) return sameId;
  return [...outline.values()].find(({ row }) => sameName(row.name, name)) ?? sameId;
}

/** The element on top at a point, as far as boxes and orders can tell. A live engine is asked instead. */
export function topmostAt(outline: Outline, { x, y }: Point): Branch | undefined {
  const under = [...outline.values()].filter(({ row: { box, name, type }, shown }) => {
    return shown && (name || type) && x >= box.x && y >= box.y && x < box.x + box.w && y < box.y + box.h;
  });
  let top: Branch | undefined;
  for (;;) {
    const children = under.filter(({ parent }) => parent === top);
    if (children.length === 0) return top;
    top = children.reduce((best, child) => (child.row.order >= best.row.order ? child : best));
  }
}
