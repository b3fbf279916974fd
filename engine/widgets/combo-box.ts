import { clamp } from "../../layout/index.ts";
import type { Edges } from "../../layout/shapes.ts";
import { rectAt } from "../../layout/shapes.ts";
import type { KeyEvent } from "../input/devices.ts";
import { meaningOf } from "../input/keys.ts";
import type { Button } from "../input/operation.ts";
import type { Item } from "../ui/blueprint.ts";
import type { Brush } from "../ui/brush.ts";
import type { Traits } from "../ui/traits.ts";
import type { Widget } from "../ui/widget.ts";
import { contentRect } from "../ui/widget-geometry.ts";
import { PushButton } from "./button.ts";
import { statedChoice } from "./choice.ts";
import { ComboPopUp } from "./combo-pop-up.ts";

const ARROW_ROWS = 5;

export class ComboBox extends PushButton {
  override readonly engineClass = "TUIComboBox";
  /** `current` is the index of the chosen item, or -1 for none. */
  readonly #state = this.track({ current: -1 });
  readonly #popUp: ComboPopUp = this.attach(new ComboPopUp(this));

  get items(): readonly Item[] {
    return this.blueprint.items;
  }

  get isOpen(): boolean {
    return this.window.roles.popUp === this;
  }

  override get hiddenState() {
    const { current } = this.#state;
    return { chosen: this.items[current]?.text ?? "", index: current, open: this.isOpen };
  }

  protected override ownTraits(): Partial<Traits> {
    const placeholder = this.blueprint.attribute("placeholder") ?? this.blueprint.attribute("caption") ?? "";
    return { caption: this.items[this.#state.current]?.text ?? placeholder };
  }

  /** Shows the item with that text, or none, as the game's own code would: no signal is sent. */
  showItem(text: string): void {
    this.#state.current = this.items.findIndex((item) => item.text === text);
  }

  owns(widget: Widget): boolean {
    return widget === this || widget.isInside(this.#popUp);
  }

  silences(widget: Widget): boolean {
    return this.services.dialect.comboSilencesHints && !widget.isInside(this.#popUp);
  }

  dismiss(): void {
    this.close();
  }

  override onBuilt(): void {
    const current = this.ifRestated("choice", statedChoice(this.blueprint, this.items)) ?? this.#state.current;
    this.#state.current = current < this.items.length ? current : -1;
  }

  override onButton(button: Button, down: boolean): void {
    super.onButton(button, down);
    if (button !== "left" || !down) return;
    this.signal("UI\\ComboBox\\DropDown", this.address, "major");
    if (this.isOpen) this.close();
    else this.#open();
  }

  override onRefusedPress(): void {}

  override onKey({ key }: KeyEvent): boolean {
    const name = meaningOf(key);
    const from = this.isOpen ? this.#popUp.list.lines.selected : this.#state.current;
    if (name === "Up" || name === "Down") {
      const next = clamp(from + (name === "Up" ? -1 : 1), 0, this.items.length - 1);
      if (this.isOpen) this.#popUp.highlight(next);
      else this.#choose(next);
    } else if (name === "Enter" || name === "Space") {
      if (this.isOpen) this.close(from);
      else this.#open();
    } else if (name === "Escape" && this.isOpen) this.close();
    else return false;
    return true;
  }

  /** An open combo box closes when the focus leaves it and its pop-up. */
  override onTick(): boolean {
    const focused = this.window.roles.focused;
    const abandoned = this.traits.canHaveFocus && !(focused && this.owns(focused));
    if (this.isOpen && (abandoned || !this.isVisible)) this.close();
    return this.isOpen;
  }

  override onRemoved(): void {
    if (!this.isOpen) return;
    this.window.roles.popUp = undefined;
    this.attach(this.#popUp);
  }

  close(choice = this.#state.current): void {
    this.window.roles.popUp = undefined;
    this.attach(this.#popUp);
    this.signal(`UI\\COMBOBOX\\ONHIDE\\${this.name}`, this.address, "major");
    this.#choose(choice);
  }

  override paint(brush: Brush, rect: Edges): void {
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

  #open(): void {
    this.signal(`UI\\COMBOBOX\\ONDROP\\${this.name}`, this.address, "major");
    this.window.roles.popUp?.dismiss();
    if (this.services.dialect.comboSilencesHints) this.window.removeHint();
    this.window.roles.popUp = this;
    this.root.attach(this.#popUp);
    this.#popUp.highlight(this.#state.current);
    this.window.ticking.add(this);
  }

  #choose(index: number): void {
    const item = this.items[index];
    if (!item || index === this.#state.current) return;
    this.#state.current = index;
    this.signal(`UI\\${this.name}\\ONSELECT`, index, "major");
    this.signal(`UI\\COMBOBOX\\ONSELECT\\${this.name}`, this.address, "major");
    this.react("change", item.value);
  }
}
