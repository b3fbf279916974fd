import { type Color, type Element, f32, type GeneratedPart } from "../../layout/index.ts";
import { inkOf, plainFill } from "../../render/box-ops.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import type { TurnContext } from "./turn.ts";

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

/** The bar of a box whose content is higher than it. Its two parts are styled as if inside the box, but are not in the tree. */
export class ScrollBar {
  readonly thumbHeight: number;
  private readonly width: number;

  private constructor(
    private readonly box: Element,
    private readonly track: Element,
    private readonly scale: number,
  ) {
    const { width } = track.style;
    const least = track.built[0]?.style.minHeight ?? 0;
    const room = scrollRoom(box);
    const share = f32(f32(box.h * room) / f32(room + scrollRange(box)));
    this.width = width.mode === "fixed" ? width.pixels : f32(DEFAULT_WIDTH * scale);
    this.thumbHeight = Math.min(Math.max(share || 0, least > 0 ? least : f32(DEFAULT_LEAST_THUMB * scale)), box.h);
  }

  static of(box: Element, frame: TurnContext): ScrollBar | undefined {
    if (scrollRange(box) <= 0) return undefined;
    const thumb: GeneratedPart = {
      key: `${box.key}/ui-scrollbar/ui-thumb`,
      tag: "span",
      attributes: { class: "ui-thumb" },
    };
    const track = frame.screen.detached(
      { key: `${box.key}/ui-scrollbar`, tag: "div", attributes: { class: "ui-scrollbar" }, parts: [thumb] },
      box,
      frame,
    );
    return track.hidden ? undefined : new ScrollBar(box, track, frame.viewport.scale);
  }

  takes(x: number): boolean {
    return scrollRoom(this.box) > 0 && x >= Math.min(this.left, f32(this.right - f32(GRAB_WIDTH * this.scale)));
  }

  thumbTop(offset: number): number {
    return f32(this.box.y + f32(f32(this.travel * offset) / scrollRange(this.box)));
  }

  /** The offset at which the thumb's top is at `y`; undefined if it cannot move. */
  offsetAt(y: number): number | undefined {
    return this.travel > 0 ? f32(f32(f32(y - this.box.y) / this.travel) * scrollRange(this.box)) : undefined;
  }

  /** `scrollbar-color` on the box replaces the parts' colours, but not their alphas. */
  draw(ops: DrawOp[], offset: number, opacity: number): void {
    const { box, track } = this;
    const [thumbColor, trackColor] = box.style.scrollbarColors ?? [];
    const add = (part: Element | undefined, color: Color | undefined, y: number, h: number): void => {
      const rgb = color?.rgb ?? part?.style.background?.rgb;
      if (!part || rgb === undefined) return;
      const ink = inkOf({ rgb, alpha: part.style.background?.alpha ?? 1 }, opacity);
      ops.push(plainFill({ x: this.left, y, w: this.width, h }, part.style.radius, ink));
    };
    add(track, trackColor, box.y, box.h);
    add(track.children[0], thumbColor, this.thumbTop(offset), this.thumbHeight);
  }

  private get right(): number {
    return f32(this.box.x + this.box.w);
  }

  private get left(): number {
    return f32(f32(this.right - this.width) - this.track.style.margin.right);
  }

  private get travel(): number {
    return f32(this.box.h - this.thumbHeight);
  }
}
