import { clamp } from "../../layout/index.ts";
import type { Edges, Point } from "../../layout/shapes.ts";
import { heightOf, widthOf } from "../../layout/shapes.ts";
import { roundToEven } from "../../protocol/robot/numbers.ts";
import type { Button } from "../input/operation.ts";
import { flagOf, numberOf } from "../ui/blueprint.ts";
import { type Brush, inset } from "../ui/brush.ts";
import { PALETTE } from "../ui/palette.ts";
import type { Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";
import { globalRect } from "../ui/widget-geometry.ts";
import { ScrollRange, type Span } from "./scroll-range.ts";

/** The slider's least length as a share of the bar's thickness: as it is drawn, and as a press finds it. */
const DRAWN_LEAST = 0.75;
const PRESSED_LEAST = 0.5;

export class ScrollBar extends Widget {
  override readonly engineClass = "TUIScrollBar";
  readonly range = new ScrollRange(() => this.changed());
  /** The slider as it was last drawn, which is what `ui.element` reports. */
  readonly slider: Span = this.track({ start: 0, end: 0 });
  #grabOffset = 0;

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
    return this.autoHides && this.range.extent <= this.range.limits.page ? { visible: false } : undefined;
  }

  override get isInteractive(): boolean {
    return true;
  }

  override onBuilt(): void {
    const { range } = this;
    const restated = (name: string) => this.ifRestated(name, numberOf(this.blueprint.attribute(name)));
    for (const name of ["min", "max", "page", "step"] as const)
      range.limits[name] = restated(name) ?? range.limits[name];
    const value = restated("value") ?? range.target;
    // A template that only mirrors the value must not cut a smooth move short.
    if (Math.fround(value) !== Math.fround(range.target)) range.jumpTo(value);
  }

  override onDrawn(): void {
    Object.assign(this.slider, this.#sliderOf(DRAWN_LEAST));
  }

  override onButton(button: Button, down: boolean, pointer: Point): void {
    const { roles } = this.window;
    super.onButton(button, down, pointer);
    if (!down && roles.captor === this) roles.captor = undefined;
    if (!down || this.range.extent <= 0) return;
    const { offset, length } = this.#along(pointer);
    const { start, end } = this.#sliderOf(PRESSED_LEAST);
    const onSlider = offset >= roundToEven(length * start) && offset < roundToEven(length * end);
    if (!onSlider) this.moveTo(this.range.valueAt(offset, length));
    roles.captor = this;
    this.#grabOffset = this.range.grabOffsetAt(offset, length);
    this.#drag(pointer);
  }

  override onMove(pointer: Point): void {
    super.onMove(pointer);
    if (this.window.roles.captor === this) this.#drag(pointer);
  }

  override onWheel(delta: number): void {
    super.onWheel(delta);
    this.scrollByWheel(delta);
  }

  override onTick(): boolean {
    if (!this.range.isMoving) return false;
    this.range.advance(this.services.clock.now);
    this.#announceValue();
    return true;
  }

  scrollByWheel(delta: number): void {
    const { range } = this;
    if (range.extent <= 0) return;
    const target = roundToEven(range.target) - (range.limits.step * delta) / 100;
    if (range.limits.page <= 0) {
      this.moveTo(target);
      return;
    }
    range.moveSmoothlyTo(target, this.services.clock.now);
    this.window.ticking.add(this);
    this.#announceTarget();
  }

  moveTo(value: number): void {
    this.range.jumpTo(value);
    this.#announceValue();
    this.#announceTarget();
  }

  override paint(brush: Brush, rect: Edges): void {
    const { start, end } = this.#sliderOf(DRAWN_LEAST);
    const { left, top } = rect;
    const [width, height] = [widthOf(rect), heightOf(rect)];
    const slider = this.horizontal
      ? { ...rect, left: left + width * start, right: left + width * end }
      : { ...rect, top: top + height * start, bottom: top + height * end };
    const thickness = Math.min(width, height);
    if (!this.blueprint.element) brush.fill(rect, PALETTE.track);
    const ink = this.window.roles.captor === this ? PALETTE.accent : PALETTE.slider;
    brush.fill(inset(slider, thickness / 8), ink, thickness / 4);
  }

  #drag(pointer: Point): void {
    const { offset, length } = this.#along(pointer);
    const value = this.range.draggedValue(offset, this.#grabOffset, length);
    if (value !== this.range.value) this.moveTo(value);
  }

  /** The pointer's offset along the bar, held inside it. */
  #along({ x, y }: Point): { offset: number; length: number } {
    const rect = globalRect(this);
    const [offset, length] = this.horizontal ? [x - rect.left, widthOf(rect)] : [y - rect.top, heightOf(rect)];
    return { offset: clamp(offset, 0, length - 1), length: Math.max(1, length) };
  }

  #sliderOf(leastThickness: number): Span {
    const { w, h } = this.blueprint.box;
    const [thickness, length] = this.horizontal ? [h, w] : [w, h];
    return this.range.slider(length > 0 ? (leastThickness * thickness) / length : 0);
  }

  #announceValue(): void {
    const value = roundToEven(this.range.value);
    this.signal(`UI\\${this.name}\\Changing`, value);
    this.signal(`UI\\Scrollbar\\Changing\\${this.name}`, value);
  }

  #announceTarget(): void {
    this.signal(`UI\\${this.name}\\Changed`, roundToEven(this.range.target));
    this.signal(`UI\\ScrollBar\\Changed\\${this.name}`, this.address);
    this.react("change", this.range.target);
  }
}
