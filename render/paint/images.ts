import type { SKRSContext2D } from "@napi-rs/canvas";
import type { Edges } from "../../layout/shapes.ts";
import { intersection } from "../../layout/shapes.ts";
import type { Cuts, ImageOp, NineOp } from "../draw-op.ts";
import { type Easel, kindOf } from "./easel.ts";
import { isEmpty, sizeOf, snap, xywh } from "./pixels.ts";
import { paintMissingPicture } from "./placeholders.ts";
import { reachOf } from "./tiles.ts";
import { paintTinted } from "./tint.ts";

export function paintImage(easel: Easel, op: ImageOp): void {
  const target = snap(op, easel);
  const { width = 0, height = 0 } = easel.pictures.size(op.source, kindOf(op)) ?? {};
  const share = snap({ x: op.u0, y: op.v0, w: op.u1 - op.u0, h: op.v1 - op.v0 }, { scaleX: width, scaleY: height });
  const part = intersection(share, { left: 0, top: 0, right: width, bottom: height });
  if (isEmpty(part)) paintMissingPicture(easel, target, op.alpha);
  else paintTinted(easel, op, target, (context) => drawPart(easel, context, op, part, target));
}

export function paintNine(easel: Easel, op: NineOp): void {
  const size = easel.pictures.size(op.source, "path");
  if (!size) {
    paintMissingPicture(easel, reachOf(op, easel), op.alpha);
    return;
  }
  const columns = stripsOf(op.columns, easel.scaleX, op.slice, size.width);
  const rows = stripsOf(op.rows, easel.scaleY, op.slice, size.height);
  paintTinted(easel, op, reachOf(op, easel), (context) => {
    for (const row of rows) {
      for (const column of columns) {
        const [part, target] = [edgesOf(column.source, row.source), edgesOf(column.target, row.target)];
        drawPart(easel, context, op, part, target);
      }
    }
  });
}

function drawPart(easel: Easel, context: SKRSContext2D, op: ImageOp | NineOp, part: Edges, target: Edges): void {
  if (isEmpty(part) || isEmpty(intersection(target, easel.clip))) return;
  const bitmap = easel.pictures.bitmap(op.source, kindOf(op), part, sizeOf(target));
  if (bitmap) context.drawImage(bitmap, ...xywh(target));
}

type Span = readonly [start: number, end: number];

const edgesOf = ([left, right]: Span, [top, bottom]: Span): Edges => ({ left, top, right, bottom });

/** Gives the three columns, or rows, of a nine-slice: where each is in the picture file, and where it goes. */
function stripsOf(cuts: Cuts, scale: number, slice: number, side: number): { source: Span; target: Span }[] {
  const inset = Math.max(0, Math.min(Math.round(slice), Math.floor(side / 2)));
  // Where the two slices meet there is no middle, so the pixels at the seam are stretched.
  const middleInset = Math.min(inset, Math.floor((side - 1) / 2));
  const at = (cut: number): number => Math.round(cut * scale);
  return [
    { source: [0, inset], target: [at(cuts[0]), at(cuts[1])] },
    { source: [middleInset, side - middleInset], target: [at(cuts[1]), at(cuts[2])] },
    { source: [side - inset, side], target: [at(cuts[2]), at(cuts[3])] },
  ];
}
