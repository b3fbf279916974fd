import { clamp } from "../../layout/index.ts";
import type { KeyEvent } from "../input/devices.ts";
import { meaningOf } from "../input/keys.ts";
import type { Button } from "../input/operation.ts";
import { type Rect, rectAt } from "../surface/geometry.ts";
import type { Item } from "../ui/blueprint.ts";
import type { Brush } from "../ui/brush.ts";
import type { Traits } from "../ui/traits.ts";
import type { Widget } from "../ui/widget.ts";
import { contentRect } from "../ui/widget-geometry.ts";
import { Bound } from "./bound.ts";
import { PushButton } from "./button.ts";
import { statedChoice } from "./choice.ts";
import { ComboPopUp } from "./combo-pop-up.ts";

const ARROW_ROWS = 5;

export class ComboBox extends PushButton {
  override readonly engineClass = "TUIComboBox";
  /** -1 for none. */
  current = -1;
  private readonly popUp = this.attachPart(new ComboPopUp(this));
  private readonly choice = new Bound<number>((current) => {
    this.current = current;
  });

  get items(): readonly Item[] {
    return this.blueprint.items;
  }

  get isOpen(): boolean {
    return this.window.openCombo === this;
  }

  protected override ownTraits(): Partial<Traits> {
    const placeholder = this.blueprint.attribute("placeholder") ?? this.blueprint.attribute("caption") ?? "";
    return { caption: this.items[this.current]?.text ?? placeholder };
  }

  owns(widget: Widget): boolean {
    return widget === this || widget.isInside(this.popUp);
  }

  override onBuilt(): void {
    this.choice.follow(statedChoice(this.blueprint, this.items));
    if (this.current >= this.items.length) this.current = -1;
    this.touch();
  }

  override onButton(button: Button, down: boolean): void {
    super.onButton(button, down);
    if (button !== "left" || !down) return;
    this.signal("UI\\ComboBox\\DropDown", this.address, "major");
    if (this.isOpen) this.close();
    else this.open();
  }

  override onRefusedPress(): void {}

  override onKey({ key }: KeyEvent): boolean {
    const name = meaningOf(key);
    const from = this.isOpen ? this.popUp.list.selected : this.current;
    if (name === "Up" || name === "Down") {
      const next = clamp(from + (name === "Up" ? -1 : 1), Math.min(from, 0), this.items.length - 1);
      if (this.isOpen) this.popUp.highlight(next);
      else this.choose(next);
    } else if (name === "Enter" || name === "Space") {
      if (this.isOpen) this.close(from);
      else this.open();
    } else if (name === "Escape" && this.isOpen) this.close();
    else return false;
    return true;
  }

  /** While it is open, it watches for the focus leaving it and its pop-up. */
  override onTick(): boolean {
    const focused = this.window.focus.widget;
    const abandoned = this.traits.canHaveFocus && !(focused && this.owns(focused));
    if (this.isOpen && (abandoned || !this.isVisible)) this.close();
    return this.isOpen;
  }

  override onRemoved(): void {
    if (!this.isOpen) return;
    this.window.openCombo = undefined;
    this.attachPart(this.popUp);
  }

  close(choice = this.current): void {
    this.window.openCombo = undefined;
    this.attachPart(this.popUp).touch();
    this.signal(`UI\\COMBOBOX\\ONHIDE\\${this.name}`, this.address, "major");
    this.choose(choice);
  }

  override paint(brush: Brush, rect: Rect): void {
    const { ink } = this.blueprint;
    const content = { ...contentRect(this), top: rect.top, bottom: rect.bottom };
    brush.within(content, () => brush.text(this.traits.caption, content, ink));
    const [x, y] = [
      Math.round((content.right + rect.right) / 2),
      Math.round((rect.top + rect.bottom - ARROW_ROWS) / 2),
    ];
    for (let row = 0; row < ARROW_ROWS; row++) {
      const half = this.isOpen ? row + 1 : ARROW_ROWS - row;
      brush.fill(rectAt(x - half, y + row, 2 * half - 1, 1), ink);
    }
  }

  private open(): void {
    this.signal(`UI\\COMBOBOX\\ONDROP\\${this.name}`, this.address, "major");
    this.window.openCombo?.close();
    this.window.openCombo = this;
    this.scene.root?.attachPart(this.popUp);
    this.popUp.highlight(this.current);
    this.window.startTicking(this);
  }

  private choose(index: number): void {
    const item = this.items[index];
    if (!item || index === this.current) return;
    this.current = index;
    this.touch();
    this.signal(`UI\\${this.name}\\ONSELECT`, index, "major");
    this.signal(`UI\\COMBOBOX\\ONSELECT\\${this.name}`, this.address, "major");
    this.react("change", item.value);
  }
}
