import { intersect, type PixelBox, xywh } from "../pixel-box.ts";
import type { Tile, VisibleOp } from "../tiles.ts";
import { dip, type Easel } from "./easel.ts";
import { paintImage, paintNine } from "./images.ts";
import { paintNative } from "./placeholders.ts";
import { paintRect, paintRing, paintRound } from "./shapes.ts";
import { paintText } from "./text.ts";

type OpsByKind = { [Op in VisibleOp as Op["kind"]]: Op };

const BRUSHES: { [Kind in keyof OpsByKind]: (easel: Easel, op: OpsByKind[Kind]) => void } = {
  rect: paintRect,
  round: paintRound,
  ring: paintRing,
  text: paintText,
  image: paintImage,
  nine: paintNine,
  native: paintNative,
};

function paintOp<Kind extends keyof OpsByKind>(easel: Easel, kind: Kind, op: OpsByKind[Kind]): void {
  BRUSHES[kind](easel, op);
}

export function paintTile(tools: Omit<Easel, "clip">, tile: Tile, background: number): void {
  const { context } = tools;
  dip(context, { rgb: background, alpha: 1 });
  context.fillRect(...xywh(tile.box));

  let easel: Easel | undefined;
  let clipInForce: PixelBox | undefined;
  context.save();
  try {
    for (const { op, clip } of tile.marks) {
      if (!easel || clip !== clipInForce) {
        clipInForce = clip;
        easel = { ...tools, clip: intersect(clip, tile.box) };
        replaceClip(easel);
      }
      paintOp(easel, op.kind, op);
    }
  } finally {
    context.restore();
  }
}

function replaceClip({ context, clip }: Easel): void {
  context.restore();
  context.save();
  context.beginPath();
  context.rect(...xywh(clip));
  context.clip();
}
