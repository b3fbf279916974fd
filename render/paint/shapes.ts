import type { Edges } from "../../layout/shapes.ts";
import { intersection } from "../../layout/shapes.ts";
import type { RectOp, RingOp, RoundOp } from "../draw-op.ts";
import { type Easel, setFill } from "./easel.ts";
import { isEmpty, snap, xywh } from "./pixels.ts";

export function paintRect(easel: Easel, op: RectOp): void {
  setFill(easel.context, op);
  easel.context.fillRect(...xywh(intersection(easel.clip, snap(op, easel))));
}

export function paintRound(easel: Easel, op: RoundOp): void {
  setFill(easel.context, op);
  easel.context.beginPath();
  traceRounded(easel, snap(op, easel), radiusOf(op));
  easel.context.fill();
}

export function paintRing(easel: Easel, op: RingOp): void {
  if (!(op.width > 0)) return;
  const outer = snap(op, easel);
  const { right: across, bottom: down } = snap({ x: 0, y: 0, w: op.width, h: op.width }, easel);
  const hole = {
    left: outer.left + across,
    top: outer.top + down,
    right: outer.right - across,
    bottom: outer.bottom - down,
  };
  setFill(easel.context, op);
  easel.context.beginPath();
  traceRounded(easel, outer, radiusOf(op));
  if (!isEmpty(hole)) traceRounded(easel, hole, radiusOf(op) - op.width);
  easel.context.fill("evenodd");
}

function radiusOf({ radius, w, h }: RoundOp | RingOp): number {
  return Math.min(radius, w / 2, h / 2);
}

function traceRounded({ context, scaleX, scaleY }: Easel, box: Edges, radius: number): void {
  context.roundRect(...xywh(box), radius > 0 ? [{ x: radius * scaleX, y: radius * scaleY }] : 0);
}
