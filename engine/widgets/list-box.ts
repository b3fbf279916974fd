import type { Point } from "../../layout/shapes.ts";
import { heightOf, rectAt, widthOf } from "../../layout/shapes.ts";
import { roundToEven } from "../../protocol/robot/numbers.ts";
import type { Button } from "../input/operation.ts";
import { type Item, numberOf } from "../ui/blueprint.ts";
import { type Brush, inset } from "../ui/brush.ts";
import { PALETTE } from "../ui/palette.ts";
import type { Traits } from "../ui/traits.ts";
import { clientRect, clientSizeOf, globalRect } from "../ui/widget-geometry.ts";
import { CONTROL_TRAITS } from "./button.ts";
import { statedChoice } from "./choice.ts";
import { Scrollable } from "./scrollable.ts";

export const LINE_UNITS = 20;
const TEXT_INDENT = 6;
const [COLOR, HOVERED_COLOR] = ["$E0D0D0D0", "$FFD8D8D8"];

export class ListBox extends Scrollable {
  override readonly engineClass = "TUIListBox";
  protected override readonly defaults = CONTROL_TRAITS;
  /** `selected` and `hovered` are indexes of lines, or -1 for none. `hint` is that of the line that was hovered last. */
  readonly lines = this.track({ height: LINE_UNITS, selected: -1, hovered: -1, hint: undefined as string | undefined });

  get items(): readonly Item[] {
    return this.blueprint.items;
  }

  override get hiddenState() {
    const { selected } = this.lines;
    return { chosen: this.items[selected]?.text ?? "", index: selected };
  }

  protected override ownTraits(): Partial<Traits> {
    const color = this.blueprint.traits.color ?? (this.isHovered ? HOVERED_COLOR : COLOR);
    const { hint } = this.lines;
    return hint === undefined ? { color } : { color, hint };
  }

  override onBuilt(): void {
    const stated = numberOf(this.blueprint.attribute("item-height"));
    const { lines, items } = this;
    lines.height = this.ifRestated("height", stated && stated >= 1 ? stated : undefined) ?? lines.height;
    const selected = this.ifRestated("choice", statedChoice(this.blueprint, items)) ?? lines.selected;
    lines.selected = selected < items.length ? selected : -1;
  }

  override onLaidOut(): void {
    if (this.lines.hovered >= 0) this.lines.hint = this.items[this.lines.hovered]?.hint;
    const lineHeight = this.lines.height;
    const page = clientSizeOf(this).height;
    const step = lineHeight * Math.floor(roundToEven(page / 2) / roundToEven(lineHeight));
    this.setRange({ min: 0, max: this.items.length * lineHeight, page, step });
  }

  override onHover(entered: boolean): void {
    if (!entered) this.lines.hovered = -1;
  }

  override onMove(pointer: Point): void {
    super.onMove(pointer);
    const y = (pointer.y - globalRect(this).top) / this.outerScale + this.bar.range.value;
    const line = Math.trunc(y / this.lines.height);
    this.lines.hovered = line < this.items.length ? line : -1;
    this.lines.hint = this.items[line]?.hint;
  }

  override onButton(button: Button, down: boolean, pointer: Point): void {
    super.onButton(button, down, pointer);
    if (button === "left") this.pick(this.lines.hovered);
  }

  protected pick(index: number): void {
    const item = this.items[index];
    if (!item || index === this.lines.selected) return;
    this.lines.selected = index;
    this.signal(`UI\\${this.name}\\SELECTED`, index, "major");
    this.signal(`UI\\ListBox\\onSelect\\${this.name}`, this.address, "major");
    this.react("change", item.value);
  }

  override paint(brush: Brush): void {
    const client = clientRect(this);
    const height = this.lines.height * this.outerScale;
    const scrolled = this.bar.range.value * this.outerScale;
    const top = globalRect(this).top - scrolled;
    const first = Math.floor(scrolled / height);
    brush.within(client, () => {
      this.items.slice(first, first + Math.ceil(heightOf(client) / height) + 1).forEach((item, shown) => {
        const index = first + shown;
        const line = rectAt(client.left, top + index * height, widthOf(client), height);
        if (index === this.lines.selected) brush.fill(line, PALETTE.selection);
        else if (index === this.lines.hovered) brush.fill(line, PALETTE.hover);
        brush.text(item.text, inset(line, TEXT_INDENT * this.outerScale, 0), this.blueprint.ink);
      });
    });
  }
}
