const CELLS_IN_A_ROW = 12;
const ROWS_IN_A_GROUP = 10;

/** The standard screen: a root column, groups of 10 rows, and rows of 12 padded, coloured cells with a short text each. */
export class Grid {
  /** The texts of the cells, by group and row. */
  readonly groups: string[][][] = [];
  readonly cellCount: number;

  /** It has exactly `size` elements. */
  constructor(readonly size: number) {
    let cells = 0;
    for (let count = 1; count < size; count++) {
      const group = this.groups.at(-1);
      const row = group?.at(-1);
      if (row && row.length < CELLS_IN_A_ROW) row.push(`Cell ${cells++}`);
      else if (group && group.length < ROWS_IN_A_GROUP) group.push([]);
      else this.groups.push([]);
    }
    this.cellCount = cells;
  }

  /** The grid's texts with the first `count` changed to ones that no other round has, of another width. */
  changed(round: number, count: number): string[][][] {
    let index = 0;
    return this.groups.map((group) =>
      group.map((row) => row.map((text) => (index++ < count ? textFor(round, index - 1) : text))),
    );
  }

  /** Each cell is written by `cell`; a group is a `div`, and a row is `rowTag`. */
  markup(rowTag: string, cell: (text: string, index: number) => string): string {
    let index = 0;
    const rowOf = (row: readonly string[]): string =>
      `<${rowTag} class="line">${row.map((text) => cell(text, index++)).join("")}</${rowTag}>`;
    return `<div class="root">${this.groups.map((group) => `<div class="group">${group.map(rowOf).join("")}</div>`).join("")}</div>`;
  }
}

export function textFor(round: number, index: number): string {
  return `${"R".repeat(1 + ((round + index * 7) % 5) + (index % 3))}${round}.${index}`;
}

/** Two groups side by side fill a 1920 by 1080 screen at about 1,000 elements. */
export const GRID_LSS = `
.root { flex-direction: row; flex-wrap: wrap; width: 1920px; background: #101418 }
.group { width: 960px }
.cell { padding: 3px 4px; margin: 0 1px 1px 0; background: #28405a; color: #eeeeee; font-size: 16px; white-space: nowrap }`;

export const GRID_CSS = `
body { margin: 0; font: 16px/20px "Noto Sans" }
div, p { flex: none; box-sizing: border-box }
div { display: flex; align-items: flex-start }
.group { flex-direction: column }
${GRID_LSS}`;

export const GRID_TEMPLATE = `<div class="root"><each in="{groups}" as="group"><div class="group">
  <each in="{group}" as="line"><row class="line"><each in="{line}" as="text"><p class="cell">{text}</p></each></row></each>
</div></each></div>`;

/** The grid as a template with every cell written out. */
export function writtenGrid(size: number): string {
  return new Grid(size).markup("row", (text) => `<p class="cell">${text}</p>`);
}
