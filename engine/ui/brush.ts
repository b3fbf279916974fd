import { type Font, NORMAL_LINE_HEIGHT, Ruler } from "../../layout/index.ts";
import type { Edges } from "../../layout/shapes.ts";
import { heightOf, intersection, rectOf, widthOf } from "../../layout/shapes.ts";
import type { DrawOp, Ink } from "../../render/draw-op.ts";
import { sameEdges } from "../../render/paint/pixels.ts";

/** The painter sets a line's baseline where ludic does, which is this many ems too high to look centred. */
const TEXT_DROP = 0.1875;

/** Moves a line of text down to where the real engine draws it. */
export function withTextDropped(op: DrawOp): DrawOp {
  return op.kind === "text" ? { ...op, y: op.y + op.size * TEXT_DROP } : op;
}

export function textWidth(font: Font, text: string, fontSize: number): number {
  return new Ruler(font, fontSize, 0).width(text);
}

export const solid = (rgb: number, alpha = 1): Ink => ({ rgb, alpha });

export function inset({ left, top, right, bottom }: Edges, x: number, y = x): Edges {
  return { left: left + x, top: top + y, right: right - x, bottom: bottom - y };
}

/** Gathers a window's draw list. */
export class Brush {
  readonly ops: DrawOp[] = [];
  /** The opacity of the scene that is being drawn. It multiplies every alpha. */
  fade = 1;
  /** Multiplies the alpha of what the current widget draws for itself. */
  opacity = 1;
  fontSize = 16;
  #clip: Edges | undefined;
  readonly #font: Font;

  constructor(font: Font) {
    this.#font = font;
  }

  clipTo(clip: Edges): void {
    if (clip === this.#clip) return;
    if (!this.#clip || !sameEdges(clip, this.#clip)) {
      const { x, y, w, h } = rectOf(clip);
      this.ops.push({ kind: "clip", x, y, w: Math.max(0, w), h: Math.max(0, h) });
    }
    this.#clip = clip;
  }

  /** Draws with the clip narrowed to a rectangle. */
  within(rect: Edges, draw: () => void): void {
    const outer = this.#clip ?? rect;
    this.clipTo(intersection(outer, rect));
    draw();
    this.clipTo(outer);
  }

  /** Adds the operations that an element's style drew, shifted up by the scrolling. */
  copy(ops: readonly DrawOp[], scrolled: number): void {
    const outer = this.#clip;
    for (const op of ops) {
      if (op.kind !== "clip" && op.kind !== "unclip") this.ops.push(adjusted(op, scrolled, this.fade));
      else if (outer && op.kind === "unclip") this.clipTo(outer);
      else if (outer && op.kind === "clip") {
        const top = op.y - scrolled;
        this.clipTo(intersection(outer, { left: op.x, top, right: op.x + op.w, bottom: top + op.h }));
      }
    }
  }

  fill(rect: Edges, ink: Ink, radius = 0): void {
    const shape = Object.assign(rectOf(rect), this.#faded(ink));
    this.ops.push(radius > 0 ? { kind: "round", ...shape, radius } : { kind: "rect", ...shape });
  }

  frame(rect: Edges, ink: Ink, width: number, radius = 0): void {
    this.ops.push({ kind: "ring", ...rectOf(rect), ...this.#faded(ink), width, radius });
  }

  /** Draws one line of text, centred vertically. `align` is the share of the spare width that goes before it. */
  text(text: string, rect: Edges, ink: Ink, align = 0): void {
    const { fontSize: size } = this;
    const width = textWidth(this.#font, text, size);
    const x = rect.left + (widthOf(rect) - width) * align;
    const y = rect.top + (heightOf(rect) - size * NORMAL_LINE_HEIGHT) / 2;
    if (text) this.ops.push({ kind: "text", x, y: y + size * TEXT_DROP, size, width, text, ...this.#faded(ink) });
  }

  #faded({ rgb, alpha }: Ink): Ink {
    return { rgb, alpha: alpha * this.fade * this.opacity };
  }
}

function adjusted(op: Exclude<DrawOp, { kind: "clip" | "unclip" }>, scrolled: number, fade: number): DrawOp {
  if ((scrolled === 0 && fade === 1) || !("alpha" in op)) return op;
  const moved = { ...op, y: op.y - scrolled, alpha: op.alpha * fade };
  if (moved.kind !== "nine") return moved;
  const [a, b, c, d] = moved.rows;
  return { ...moved, rows: [a - scrolled, b - scrolled, c - scrolled, d - scrolled] };
}
