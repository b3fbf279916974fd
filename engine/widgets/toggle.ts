import type { Button } from "../input/operation.ts";
import { heightOf, type Rect, rectAt } from "../surface/geometry.ts";
import { type ActionValue, flagOf } from "../ui/blueprint.ts";
import { type Brush, inset } from "../ui/brush.ts";
import { Bound } from "./bound.ts";
import { PushButton } from "./button.ts";
import { PALETTE } from "./palette.ts";
import { GroupBox } from "./passive.ts";

export class ToggleButton extends PushButton {
  override readonly engineClass: string = "TUIToggleButton";
  private toggled = false;
  private readonly checked = new Bound<boolean>((checked) => this.storePressed(checked));

  override get isChecked(): boolean {
    return this.toggled;
  }

  override storePressed(pressed: boolean): void {
    this.toggled = pressed;
    this.scene.view?.restyle(this);
    this.touch();
  }

  override onBuilt(): void {
    this.checked.follow(flagOf(this.blueprint.attribute("stated-checked")));
  }

  /** It acts on the press, and does none of the standard handling. */
  override onButton(button: Button, down: boolean): void {
    if (button === "left" && down) this.toggle();
  }

  override onHotKey(): boolean {
    if (!(this.toggled && this.parent instanceof GroupBox)) this.toggle();
    return true;
  }

  /** What its `on-change` sees as `event.value`. */
  protected get changedValue(): ActionValue {
    return this.toggled;
  }

  private toggle(): void {
    const was = this.toggled;
    const group = this.parent instanceof GroupBox ? this.parent : undefined;
    for (const other of group?.children ?? []) {
      if (other !== this && other instanceof ToggleButton) other.setToggled(false);
    }
    this.setToggled(group !== undefined || !was);
    if (this.traits.signals === "none") return;
    this.signal(`UI\\${this.name}\\OnClick`, Number(this.toggled));
    this.signal(`UI\\Button\\Down\\${this.name}`, this.address);
    this.react("press", this.toggled);
    if (this.toggled === was) return;
    this.react("change", this.changedValue);
    group?.react("change", this.blueprint.value ?? this.name);
  }

  private setToggled(toggled: boolean): void {
    this.storePressed(toggled);
    this.signal(`UI\\Button\\Toggle\\${this.name}`, this.address, "major");
    this.signal(`UI\\${this.name}\\Toggle`, 0, "major");
  }
}

export class CheckBox extends ToggleButton {
  override readonly engineClass: string = "TUICheckBox";
  /** The corner radius of the mark, as a share of its side. */
  protected readonly roundness: number = 0.2;

  override paint(brush: Brush, rect: Rect): void {
    const side = Math.round(brush.fontSize * 1.125);
    const mark = rectAt(rect.left + 1, rect.top + Math.round((heightOf(rect) - side) / 2), side, side);
    brush.fill(mark, PALETTE.field, side * this.roundness);
    brush.frame(mark, this.isChecked ? PALETTE.accent : PALETTE.edge, 1.5, side * this.roundness);
    if (this.isChecked) brush.fill(inset(mark, side / 4), PALETTE.accent, (side / 2) * this.roundness);
  }
}

export class RadioButton extends CheckBox {
  override readonly engineClass = "TUIRadioButton";
  protected override readonly roundness = 0.5;

  /** As in ludic, a radio that is chosen gives its `value`. */
  protected override get changedValue(): ActionValue {
    return this.isChecked && (this.blueprint.value ?? true);
  }
}
