import type { Edges } from "../../layout/shapes.ts";
import { intersection } from "../../layout/shapes.ts";
import type { ForeignOp } from "../draw-op.ts";
import { type Easel, setFill } from "./easel.ts";
import { paintImage, paintNine } from "./images.ts";
import { xywh } from "./pixels.ts";
import { paintNative } from "./placeholders.ts";
import { paintRect, paintRing, paintRound } from "./shapes.ts";
import { paintText } from "./text.ts";
import type { Tile, VisibleOp } from "./tiles.ts";

type OpsByKind = { [Op in Exclude<VisibleOp, ForeignOp> as Op["kind"]]: Op };

const PAINTERS: { [Kind in keyof OpsByKind]: (easel: Easel, op: OpsByKind[Kind]) => void } = {
  rect: paintRect,
  round: paintRound,
  ring: paintRing,
  text: paintText,
  image: paintImage,
  nine: paintNine,
  native: paintNative,
};

function paintOp<Kind extends keyof OpsByKind>(easel: Easel, kind: Kind, op: OpsByKind[Kind]): void {
  PAINTERS[kind](easel, op);
}

/** Paints tile by tile, except that a picture goes on all of its tiles before the next, so that it is needed only once. */
export function paintTiles(tools: Omit<Easel, "clip">, tiles: readonly Tile[], background: number): void {
  const { context } = tools;
  setFill(context, { rgb: background, alpha: 1 });
  for (const { edges } of tiles) context.fillRect(...xywh(edges));

  const strokes = tiles.flatMap((tile) => tile.ops.map((clipped) => ({ tile, clipped })));
  strokes.sort((a, b) => a.clipped.layer - b.clipped.layer);
  let current: { tile: Tile; clip: Edges; easel: Easel } | undefined;
  let foreignLayer: number | undefined;
  context.save();
  try {
    for (const { tile, clipped } of strokes) {
      const { op, clip, layer } = clipped;
      if (op.kind === "foreign") {
        if (layer !== foreignLayer) paintForeign(tools, op, clip, tiles);
        [foreignLayer, current] = [layer, undefined];
        continue;
      }
      if (current?.tile !== tile || current.clip !== clip) {
        current = { tile, clip, easel: { clip: intersection(clip, tile.edges), ...tools } };
        replaceClip(current.easel);
      }
      paintOp(current.easel, op.kind, op);
    }
  } finally {
    context.restore();
  }
}

/** Nobody knows where a foreign line draws, so it falls on every tile in its clip. It is painted on all of them at once. */
function paintForeign(tools: Omit<Easel, "clip">, op: ForeignOp, clip: Edges, tiles: readonly Tile[]): void {
  const { context, painters, scaleX, scaleY, typeface } = tools;
  const paint = painters?.get(op.name);
  if (!paint) return;
  replaceClip({ ...tools, clip });
  context.beginPath();
  for (const { edges } of tiles) context.rect(...xywh(edges));
  context.clip();
  context.beginPath();
  context.scale(scaleX, scaleY);
  setFill(context, { rgb: 0xffffff, alpha: 1 });
  context.strokeStyle = "#ffffff";
  context.font = `16px "${typeface.family}"`;
  paint(context, op.line);
}

function replaceClip({ context, clip }: Easel): void {
  context.restore();
  context.save();
  context.beginPath();
  context.rect(...xywh(clip));
  context.clip();
}
