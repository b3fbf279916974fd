import type { Edges } from "../../layout/shapes.ts";
import { intersection } from "../../layout/shapes.ts";
import type { ClipOp, DrawOp, TextOp, UnclipOp } from "../draw-op.ts";
import { MAX_SIDE_PIXELS, type Picture } from "../raster.ts";
import { isEmpty, type Scale, sameEdges, snap } from "./pixels.ts";

/**
 * A picture is painted a tile at a time, and a tile again only when what falls on it has changed. The grid is fixed,
 * so a tile is drawn by the same calls, and gets the same pixels, whatever was painted before.
 */
const TILE_WIDTH = 256;
const TILE_HEIGHT = 128;

export type VisibleOp = Exclude<DrawOp, ClipOp | UnclipOp>;

/** An operation with the clip that is in force for it. */
export interface ClippedOp {
  readonly op: VisibleOp;
  /** Rises at each picture, and on both sides of a foreign line. A layer is painted on all tiles before the next. */
  readonly layer: number;
  readonly clip: Edges;
}

export interface Tile {
  /** The tile's place in the grid, counted row by row. */
  readonly index: number;
  readonly edges: Edges;
  readonly ops: ClippedOp[];
}

/** The tiles that touch `region`, each with what is drawn on it, in painting order. */
export function cutIntoTiles(picture: Picture, region: Edges): Tile[] {
  const whole = { left: 0, top: 0, right: picture.width, bottom: picture.height };
  const columns = Math.ceil(picture.width / TILE_WIDTH);
  const tiles = new Map<number, Tile>();
  forEachCell(region, (column, row) => {
    const [left, top] = [column * TILE_WIDTH, row * TILE_HEIGHT];
    const edges = intersection(whole, { left, top, right: left + TILE_WIDTH, bottom: top + TILE_HEIGHT });
    const index = row * columns + column;
    tiles.set(index, { index, edges, ops: [] });
  });

  let clip: Edges = whole;
  let layer = 0;
  for (const op of picture.ops) {
    if (op.kind === "unclip") clip = whole;
    else if (op.kind === "clip") clip = intersection(whole, snap(op, picture));
    else if (!("alpha" in op) || op.alpha > 0) {
      if ("source" in op || op.kind === "foreign") layer++;
      const clipped = { op, clip, layer };
      if (op.kind === "foreign") layer++;
      forEachCell(intersection(clip, reachOf(op, picture)), (column, row) => {
        tiles.get(row * columns + column)?.ops.push(clipped);
      });
    }
  }
  return [...tiles.values()];
}

function forEachCell(box: Edges, visit: (column: number, row: number) => void): void {
  if (isEmpty(box)) return;
  for (let row = Math.floor(box.top / TILE_HEIGHT); row * TILE_HEIGHT < box.bottom; row++) {
    for (let column = Math.floor(box.left / TILE_WIDTH); column * TILE_WIDTH < box.right; column++) {
      visit(column, row);
    }
  }
}

const EVERYWHERE: Edges = { left: 0, top: 0, right: MAX_SIDE_PIXELS, bottom: MAX_SIDE_PIXELS };

/** The pixels that an operation may touch. */
export function reachOf(op: VisibleOp, scale: Scale): Edges {
  if (op.kind === "foreign") return EVERYWHERE;
  if (op.kind === "text") return reachOfText(op, scale);
  if (op.kind !== "nine") return snap(op, scale);
  const { columns, rows } = op;
  return snap({ x: columns[0], y: rows[0], w: columns[3] - columns[0], h: rows[3] - rows[0] }, scale);
}

/** Accents, descenders and overhangs reach outside the line box. */
function reachOfText({ x, y, size, width }: TextOp, scale: Scale): Edges {
  return snap({ x: x - size, y: y - size / 2, w: width + 2 * size, h: 2 * size }, scale);
}

/** The rows of a tile that may differ from when `painted` was painted on it; nothing if the operations are the same. */
export function damageIn(
  { edges, ops }: Tile,
  painted: readonly ClippedOp[] | undefined,
  scale: Scale,
): Edges | undefined {
  if (!painted) return edges;
  const shared = Math.min(ops.length, painted.length);
  let before = 0;
  let after = 0;
  while (before < shared && sameOp(ops[before], painted[before])) before++;
  if (before === ops.length && before === painted.length) return undefined;
  while (before + after < shared && sameOp(ops.at(-1 - after), painted.at(-1 - after))) after++;

  let [top, bottom] = [edges.bottom, edges.top];
  for (const { op } of [ops, painted].flatMap((list) => list.slice(before, list.length - after))) {
    const reach = reachOf(op, scale);
    [top, bottom] = [Math.min(top, reach.top), Math.max(bottom, reach.bottom)];
  }
  return intersection(edges, { ...edges, top, bottom });
}

function sameOp(a: ClippedOp | undefined, b: ClippedOp | undefined): boolean {
  return a !== undefined && b !== undefined && sameEdges(a.clip, b.clip) && sameValue(a.op, b.op);
}

/** Operations are plain data, and those of one kind have the same fields. */
function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  for (const field in a) if (!sameValue(Reflect.get(a, field), Reflect.get(b, field))) return false;
  return true;
}
