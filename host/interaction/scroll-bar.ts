import { type Color, type Element, f32 } from "../../layout/index.ts";
import { inkOf, plainFill } from "../../render/box-ops.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import type { InputPass } from "./input-pass.ts";

const DEFAULT_WIDTH = 6;
const DEFAULT_LEAST_THUMB = 24;
/** However thin the bar, this much of the box's right side takes it. */
const GRAB_WIDTH = 14;

/** How far a scroll box can scroll. */
export function scrollRange(box: Element): number {
  return Math.max(f32((box.measured?.naturalHeight ?? 0) - box.h), 0);
}

export function scrollRoom({ h, style }: Element): number {
  return f32(h - style.edgeY);
}

export interface ScrollBar {
  readonly thumbHeight: number;
  /** Whether a press inside the box, at this x, grabs the bar. */
  takes(x: number): boolean;
  thumbTop(offset: number): number;
  /** The offset at which the thumb's top is at `y`; undefined if the thumb cannot move. */
  offsetAt(y: number): number | undefined;
  draw(ops: DrawOp[], offset: number, opacity: number): void;
}

/** The bar of a box whose content is higher than it. Its two parts are styled as if inside the box, but are not in the tree. */
export function scrollBarOf(box: Element, pass: InputPass): ScrollBar | undefined {
  const [range, room, { scale }] = [scrollRange(box), scrollRoom(box), pass.viewport];
  if (range <= 0) return undefined;
  const key = `${box.key}/ui-scrollbar`;
  const parts = [{ key: `${key}/ui-thumb`, tag: "span", attributes: { class: "ui-thumb" } }];
  const track = pass.screen.detached({ key, tag: "div", attributes: { class: "ui-scrollbar" }, parts }, box, pass);
  if (track.hidden) return undefined;

  const width = track.style.width.mode === "fixed" ? track.style.width.pixels : f32(DEFAULT_WIDTH * scale);
  const least = track.built[0]?.style.minHeight ?? 0;
  const share = f32(f32(box.h * room) / f32(room + range));
  const thumbHeight = Math.min(Math.max(share || 0, least > 0 ? least : f32(DEFAULT_LEAST_THUMB * scale)), box.h);
  const travel = f32(box.h - thumbHeight);
  // These read the box's position when they are called, since an outer box may scroll it in the meantime.
  const right = (): number => f32(box.x + box.w);
  const left = (): number => f32(f32(right() - width) - track.style.margin.right);
  const thumbTop = (offset: number): number => f32(box.y + f32(f32(travel * offset) / range));
  return {
    thumbHeight,
    thumbTop,
    takes: (x) => room > 0 && x >= Math.min(left(), f32(right() - f32(GRAB_WIDTH * scale))),
    offsetAt: (y) => (travel > 0 ? f32(f32(f32(y - box.y) / travel) * range) : undefined),
    draw(ops, offset, opacity) {
      // `scrollbar-color` on the box replaces the parts' colours, but not their alphas.
      const [thumbColor, trackColor] = box.style.scrollbarColors ?? [];
      const add = (part: Element | undefined, color: Color | undefined, y: number, h: number): void => {
        const rgb = color?.rgb ?? part?.style.background?.rgb;
        if (!part || rgb === undefined) return;
        const ink = inkOf({ rgb, alpha: part.style.background?.alpha ?? 1 }, opacity);
        ops.push(plainFill({ x: left(), y, w: width, h }, part.style.radius, ink));
      };
      add(track, trackColor, box.y, box.h);
      add(track.children[0], thumbColor, thumbTop(offset), thumbHeight);
    },
  };
}
