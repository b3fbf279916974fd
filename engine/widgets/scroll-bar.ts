import { clamp } from "../../layout/index.ts";
import type { Point } from "../../layout/shapes.ts";
import { roundToEven } from "../../protocol/robot/numbers.ts";
import type { Button } from "../input/operation.ts";
import { heightOf, type Rect, widthOf } from "../surface/geometry.ts";
import { flagOf, numberOf } from "../ui/blueprint.ts";
import { type Brush, inset } from "../ui/brush.ts";
import type { Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";
import { globalRect } from "../ui/widget-geometry.ts";
import { Bound } from "./bound.ts";
import { PALETTE } from "./palette.ts";
import { ScrollRange, type Span } from "./scroll-range.ts";

/** The slider's least length as a share of the bar's thickness: as it is drawn, and as a press finds it. */
const DRAWN_LEAST = 0.75;
const PRESSED_LEAST = 0.5;

export class ScrollBar extends Widget {
  override readonly engineClass = "TUIScrollBar";
  readonly range = new ScrollRange();
  /** As it was last drawn. */
  slider: Span = { start: 0, end: 0 };
  private grip = 0;
  private readonly limits = (["min", "max", "page", "step"] as const).map((name) => ({
    name,
    bound: new Bound<number>((value) => {
      this.range[name] = value;
    }),
  }));
  private readonly value = new Bound<number>((value) => {
    // A template that only mirrors the value must not cut a smooth move short.
    if (Math.fround(value) !== Math.fround(this.range.target)) this.range.jumpTo(value);
  });

  get horizontal(): boolean {
    const { blueprint } = this;
    const vertical = flagOf(blueprint.attribute("vertical"));
    if (vertical !== undefined) return !vertical;
    return flagOf(blueprint.attribute("horizontal")) ?? blueprint.box.w > blueprint.box.h;
  }

  protected get autoHides(): boolean {
    return flagOf(this.blueprint.attribute("auto-hide")) ?? false;
  }

  protected override ownTraits(): Partial<Traits> | undefined {
    return this.autoHides && this.range.extent <= this.range.page ? { visible: false } : undefined;
  }

  override get isInteractive(): boolean {
    return true;
  }

  override onBuilt(): void {
    for (const { name, bound } of this.limits) bound.follow(numberOf(this.blueprint.attribute(name)));
    this.value.follow(numberOf(this.blueprint.attribute("value")));
    this.touch();
  }

  override onDrawn(): void {
    this.slider = this.sliderOf(DRAWN_LEAST);
  }

  override onButton(button: Button, down: boolean, pointer: Point): void {
    const { mouse } = this.window;
    super.onButton(button, down, pointer);
    if (!down && mouse.captor === this) mouse.capture(undefined);
    if (!down || this.range.extent <= 0) return;
    const { offset, length } = this.along(pointer);
    const { start, end } = this.sliderOf(PRESSED_LEAST);
    const onSlider = offset >= roundToEven(length * start) && offset < roundToEven(length * end);
    if (!onSlider) this.moveTo(this.range.valueAt(offset, length));
    mouse.capture(this);
    this.grip = this.range.gripAt(offset, length);
    this.drag(pointer);
  }

  override onMove(pointer: Point): void {
    super.onMove(pointer);
    if (this.window.mouse.captor === this) this.drag(pointer);
  }

  override onWheel(delta: number): void {
    super.onWheel(delta);
    this.scrollByWheel(delta);
  }

  override onTick(): boolean {
    if (!this.range.isGliding) return false;
    this.range.advance(this.game.clock.now);
    this.announceValue();
    return true;
  }

  scrollByWheel(delta: number): void {
    const { range } = this;
    if (range.extent <= 0) return;
    const target = roundToEven(range.target) - (range.step * delta) / 100;
    if (range.page <= 0) {
      this.moveTo(target);
      return;
    }
    range.glideTo(target, this.game.clock.now);
    this.window.startTicking(this);
    this.announceTarget();
  }

  moveTo(value: number): void {
    this.range.jumpTo(value);
    this.announceValue();
    this.announceTarget();
  }

  override paint(brush: Brush, rect: Rect): void {
    const { start, end } = this.sliderOf(DRAWN_LEAST);
    const { left, top } = rect;
    const [width, height] = [widthOf(rect), heightOf(rect)];
    const slider = this.horizontal
      ? { ...rect, left: left + width * start, right: left + width * end }
      : { ...rect, top: top + height * start, bottom: top + height * end };
    const thickness = Math.min(width, height);
    if (!this.blueprint.element) brush.fill(rect, PALETTE.track);
    const ink = this.window.mouse.captor === this ? PALETTE.accent : PALETTE.slider;
    brush.fill(inset(slider, thickness / 8), ink, thickness / 4);
  }

  private drag(pointer: Point): void {
    const { offset, length } = this.along(pointer);
    const value = this.range.draggedValue(offset, this.grip, length);
    if (value !== this.range.value) this.moveTo(value);
  }

  /** The pointer's offset along the bar, held inside it. */
  private along({ x, y }: Point): { offset: number; length: number } {
    const rect = globalRect(this);
    const [offset, length] = this.horizontal ? [x - rect.left, widthOf(rect)] : [y - rect.top, heightOf(rect)];
    return { offset: clamp(offset, 0, length - 1), length: Math.max(1, length) };
  }

  private sliderOf(leastThickness: number): Span {
    const { w, h } = this.blueprint.box;
    const [thickness, length] = this.horizontal ? [h, w] : [w, h];
    return this.range.slider(length > 0 ? (leastThickness * thickness) / length : 0);
  }

  private announceValue(): void {
    const value = roundToEven(this.range.value);
    this.touch();
    this.signal(`UI\\${this.name}\\Changing`, value);
    this.signal(`UI\\Scrollbar\\Changing\\${this.name}`, value);
  }

  private announceTarget(): void {
    this.signal(`UI\\${this.name}\\Changed`, roundToEven(this.range.target));
    this.signal(`UI\\ScrollBar\\Changed\\${this.name}`, this.address);
    this.react("change", this.range.target);
  }
}
