import type { Edges } from "../../layout/shapes.ts";
import { heightOf, rectAt } from "../../layout/shapes.ts";
import type { Button } from "../input/operation.ts";
import { type ActionValue, flagOf } from "../ui/blueprint.ts";
import { type Brush, inset } from "../ui/brush.ts";
import { PALETTE } from "../ui/palette.ts";
import { PushButton } from "./button.ts";
import { GroupBox } from "./passive.ts";

export class ToggleButton extends PushButton {
  override readonly engineClass: string = "TUIToggleButton";
  readonly #state = this.track({ toggled: false });

  override get isChecked(): boolean {
    return this.action?.checked ?? this.#state.toggled;
  }

  override get hiddenState() {
    return { checked: this.isChecked };
  }

  override storePressed(pressed: boolean): void {
    this.#state.toggled = pressed;
  }

  override onBuilt(): void {
    super.onBuilt();
    const stated = this.ifRestated("checked", flagOf(this.blueprint.attribute("stated-checked")));
    this.storePressed(stated ?? this.#state.toggled);
  }

  /** A toggle acts on the press, and does none of the standard handling. */
  override onButton(button: Button, down: boolean): void {
    if (button === "left" && down) this.#toggle();
  }

  override onHotKey(): boolean {
    if (!(this.isChecked && this.parent instanceof GroupBox)) this.#toggle();
    return true;
  }

  /** What its `on-change` sees as `event.value`. */
  protected get changedValue(): ActionValue {
    return this.isChecked;
  }

  #toggle(): void {
    const was = this.isChecked;
    const { action } = this;
    if (action) {
      // Only the action's own `on-click` can change what it shows.
      if (this.#announcePress(was)) action.run(this);
      return;
    }
    const group = this.parent instanceof GroupBox ? this.parent : undefined;
    for (const other of group?.children ?? []) {
      if (other !== this && other instanceof ToggleButton) other.#setToggled(false);
    }
    this.#setToggled(group !== undefined || !was);
    // The first handler may change what the template states, so the later ones' values are taken now.
    const { isChecked, changedValue } = this;
    if (!this.#announcePress(isChecked) || isChecked === was) return;
    this.react("change", changedValue);
    group?.react("change", this.blueprint.value ?? this.name);
  }

  /** Returns false if the signal level keeps the handlers from running. */
  #announcePress(state: boolean): boolean {
    if (this.traits.signals === "none") return false;
    this.signal(`UI\\${this.name}\\OnClick`, Number(state));
    this.signal(`UI\\Button\\Down\\${this.name}`, this.address);
    this.react("press", state);
    return true;
  }

  #setToggled(toggled: boolean): void {
    this.storePressed(toggled);
    this.signal(`UI\\Button\\Toggle\\${this.name}`, this.address, "major");
    this.signal(`UI\\${this.name}\\Toggle`, 0, "major");
  }
}

export class CheckBox extends ToggleButton {
  override readonly engineClass: string = "TUICheckBox";
  /** The corner radius of the mark, as a share of its side. */
  protected readonly roundness: number = 0.2;

  override paint(brush: Brush, rect: Edges): void {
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
