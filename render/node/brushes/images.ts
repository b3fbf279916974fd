import type { Cuts, ImageOp, NineOp } from "../../draw-op.ts";
import { isEmpty, type PixelBox, snap, xywh } from "../pixel-box.ts";
import { reachOf } from "../tiles.ts";
import type { Easel } from "./easel.ts";
import { paintMissingPicture } from "./placeholders.ts";
import { paintTinted } from "./tint.ts";

export function paintImage(easel: Easel, op: ImageOp): void {
  const target = snap(op, easel);
  const kind = op.cell === undefined ? "path" : "atlas";
  const sheet = easel.pictures.get(op.source, kind);
  const share = { x: op.u0, y: op.v0, w: op.u1 - op.u0, h: op.v1 - op.v0 };
  const part =
    sheet && easel.pictures.part(op.source, kind, snap(share, { scaleX: sheet.width, scaleY: sheet.height }));
  if (part) paintTinted(easel, op, target, (context) => context.drawImage(part, ...xywh(target)));
  else paintMissingPicture(easel, target, op.alpha);
}

export function paintNine(easel: Easel, op: NineOp): void {
  const image = easel.pictures.get(op.source, "path");
  if (!image) {
    paintMissingPicture(easel, reachOf(op, easel), op.alpha);
    return;
  }
  const columns = stripsOf(op.columns, easel.scaleX, op.slice, image.width);
  const rows = stripsOf(op.rows, easel.scaleY, op.slice, image.height);
  paintTinted(easel, op, reachOf(op, easel), (context) => {
    for (const row of rows) {
      for (const column of columns) {
        const part = easel.pictures.part(op.source, "path", boxOf(column.source, row.source));
        const target = boxOf(column.target, row.target);
        if (part && !isEmpty(target)) context.drawImage(part, ...xywh(target));
      }
    }
  });
}

type Span = readonly [start: number, end: number];

const boxOf = ([left, right]: Span, [top, bottom]: Span): PixelBox => ({ left, top, right, bottom });

/** The three columns, or rows, of a nine-slice: where each is in the picture file, and where it goes. */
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
