import { NORMAL_LINE_HEIGHT } from "../../layout/index.ts";
import type { Point } from "../../layout/shapes.ts";
import type { Area } from "../../render/draw-op.ts";
import type { Rect } from "../surface/geometry.ts";
import { type Brush, textWidth } from "../ui/brush.ts";
import { Part } from "../ui/part.ts";
import type { Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";
import { PALETTE } from "./palette.ts";

const HINT_TRAITS: Partial<Traits> = { name: "_hint", order: 10_000, parentClip: false, opaque: false };
const FONT_SIZE = 14;
const PADDING = { x: 8, y: 4 };
const OFFSET = { x: 5, y: 22 };
const FADE_MS = 512;

/** Right of and below the pointer; moved left, or above it, to stay on the canvas. */
function hintBox({ game, window }: Widget, text: string, pointer: Point): Area {
  const { width, height } = window.surface.canvas;
  const w = textWidth(game.adapters.font, text, FONT_SIZE) + 2 * PADDING.x;
  const h = Math.ceil(FONT_SIZE * NORMAL_LINE_HEIGHT) + 2 * PADDING.y;
  const below = pointer.y + OFFSET.y;
  const y = below + h > height ? pointer.y - h - PADDING.y : below;
  return { x: Math.max(0, Math.min(pointer.x + OFFSET.x, width - w)), y, w, h };
}

export class Hint extends Widget {
  override readonly engineClass = "TUIHint";
  private fadesAt: number;

  constructor(
    root: Widget,
    private readonly text: string,
    pointer: Point,
    durationMs: number,
  ) {
    const box = hintBox(root, text, pointer);
    super(root.scene, new Part(root, HINT_TRAITS, () => box));
    this.fadesAt = this.game.clock.now + durationMs;
  }

  /** 1 until it starts to fade, and 0 or less once it has gone. */
  private get presence(): number {
    return Math.min(1, 1 - (this.game.clock.now - this.fadesAt) / FADE_MS);
  }

  protected override ownTraits(): Partial<Traits> {
    return { visible: this.presence > 0 };
  }

  fade(): void {
    this.fadesAt = Math.min(this.fadesAt, this.game.clock.now);
  }

  override onTick(): boolean {
    if (this.presence <= 0) this.touch();
    else if (this.presence < 1) this.window.repaint();
    return this.presence > 0;
  }

  override paint(brush: Brush, rect: Rect): void {
    brush.opacity = this.presence;
    brush.fontSize = FONT_SIZE;
    brush.fill(rect, PALETTE.hintPaper, 3);
    brush.text(this.text, rect, PALETTE.hintText, 0.5);
  }
}
