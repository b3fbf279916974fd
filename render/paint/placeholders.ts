import type { Edges } from "../../layout/shapes.ts";
import type { NativeOp } from "../draw-op.ts";
import { type Easel, setFill } from "./easel.ts";
import { snap, xywh } from "./pixels.ts";
import { paintInTypeface } from "./text.ts";

const MISSING_PICTURE = 0xff00ff;
const NATIVE = 0x8fa3bf;
const WASH_ALPHA = 0.2;
const LABEL_SIZE = 14;

/** Paints a magenta box, crossed out. */
export function paintMissingPicture(easel: Easel, box: Edges, alpha: number): void {
  const { context } = easel;
  paintFramedWash(easel, box, MISSING_PICTURE, Math.min(alpha, 1));
  context.beginPath();
  context.moveTo(box.left + 1, box.top + 1);
  context.lineTo(box.right - 1, box.bottom - 1);
  context.moveTo(box.right - 1, box.top + 1);
  context.lineTo(box.left + 1, box.bottom - 1);
  if (Math.min(box.right - box.left, box.bottom - box.top) > 2) context.stroke();
}

/** Paints a grey-blue box with the tag in its middle, shrunk to fit. */
export function paintNative(easel: Easel, op: NativeOp): void {
  paintFramedWash(easel, snap(op, easel), NATIVE, 1);
  const text = `<${op.tag}>`;
  const ems = [...text].reduce((sum, character) => sum + easel.typeface.advance(character.codePointAt(0) ?? 0), 0);
  const size = Math.floor(Math.min(LABEL_SIZE, (op.w - 4) / ems, op.h / 1.5));
  const width = ems * size;
  const [x, y] = [op.x + (op.w - width) / 2, op.y + (op.h - size) / 2];
  paintInTypeface(easel, { kind: "text", x, y, size, width, text, rgb: NATIVE, alpha: 1 });
}

/** Leaves the context ready to stroke in the same colour. */
function paintFramedWash({ context }: Easel, box: Edges, rgb: number, alpha: number): void {
  const [x, y, w, h] = xywh(box);
  setFill(context, { rgb, alpha: alpha * WASH_ALPHA });
  context.fillRect(x, y, w, h);
  context.globalAlpha = alpha;
  context.strokeStyle = context.fillStyle;
  context.strokeRect(x + 0.5, y + 0.5, w - 1, h - 1);
}
