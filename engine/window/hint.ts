import { clamp, NORMAL_LINE_HEIGHT } from "../../layout/index.ts";
import type { Edges, Point, Rect } from "../../layout/shapes.ts";
import { type Brush, textWidth } from "../ui/brush.ts";
import { PALETTE } from "../ui/palette.ts";
import { PartBlueprint } from "../ui/part-blueprint.ts";
import type { Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";

const HINT_TRAITS: Partial<Traits> = { name: "_hint", order: 10_000, parentClip: false, opaque: false };
const FONT_SIZE = 14;
const PADDING = { x: 8, y: 4 };
const OFFSET = { x: 5, y: 22 };
const FADE_MS = 512;

/** A hint lies right of and below the pointer. It moves left, or above it, to stay on the canvas. */
function hintBox({ services, window }: Widget, text: string, pointer: Point): Rect {
  const { width, height } = window.surface.canvas;
  const w = textWidth(services.adapters.font, text, FONT_SIZE) + 2 * PADDING.x;
  const h = Math.ceil(FONT_SIZE * NORMAL_LINE_HEIGHT) + 2 * PADDING.y;
  const below = pointer.y + OFFSET.y;
  const y = below + h > height ? pointer.y - h - PADDING.y : below;
  return { x: Math.max(0, Math.min(pointer.x + OFFSET.x, width - w)), y, w, h };
}

export class Hint extends Widget {
  override readonly engineClass = "TUIHint";
  /** `opacity` is 1 until the hint starts to fade, and 0 once it has gone. */
  readonly #look = this.track({ opacity: 1 });
  #fadesAt: number;
  readonly #text: string;

  constructor(root: Widget, text: string, pointer: Point, durationMs: number) {
    const box = hintBox(root, text, pointer);
    super(root.host, new PartBlueprint(root, HINT_TRAITS, () => box));
    this.name = this.traits.name;
    this.#text = text;
    this.#fadesAt = this.services.clock.now + durationMs;
  }

  protected override ownTraits(): Partial<Traits> {
    return { visible: this.#look.opacity > 0 };
  }

  fade(): void {
    this.#fadesAt = Math.min(this.#fadesAt, this.services.clock.now);
  }

  override onTick(): boolean {
    this.#look.opacity = clamp(1 - (this.services.clock.now - this.#fadesAt) / FADE_MS, 0, 1);
    return this.#look.opacity > 0;
  }

  override paint(brush: Brush, rect: Edges): void {
    brush.opacity = this.#look.opacity;
    brush.fontSize = FONT_SIZE;
    brush.fill(rect, PALETTE.hintPaper, 3);
    brush.text(this.#text, rect, PALETTE.hintText, 0.5);
  }
}
