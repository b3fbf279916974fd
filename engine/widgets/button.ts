import type { KeyEvent } from "../input/devices.ts";
import { meaningOf } from "../input/keys.ts";
import { type Button, buttonNumber } from "../input/operation.ts";
import type { Rect } from "../surface/geometry.ts";
import { flagOf } from "../ui/blueprint.ts";
import type { Brush } from "../ui/brush.ts";
import { lostClick } from "../ui/lost-click.ts";
import { ELEMENT_TRAITS, type Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";
import { PALETTE } from "./palette.ts";

export const CONTROL_TRAITS: Traits = { ...ELEMENT_TRAITS, canHaveFocus: true, signals: "major" };

/** How long a button looks pressed after a key has clicked it. */
const KEY_PRESS_MS = 150;

export class PushButton extends Widget {
  override readonly engineClass: string = "TUIButton";
  protected override readonly defaults = CONTROL_TRAITS;
  /** Written by `cmd`. A pending button takes no click. */
  pending: boolean | undefined;
  /** Written by `cmd`. It only marks the button. */
  isDefault = false;
  private pressed = false;
  private clickedAt = -Infinity;
  private releaseAt = 0;

  override get isActive(): boolean {
    return this.pressed;
  }

  /** A plain store, as `cmd` makes it. */
  storePressed(pressed: boolean): void {
    this.pressed = pressed;
    this.scene.view?.restyle(this);
  }

  override onButton(button: Button, down: boolean): void {
    if (button === "left" && down) this.setPressed(true);
    else if (button === "left" && this.pressed) {
      this.click();
      this.setPressed(false);
    }
    this.handleButton(button, down);
  }

  override onRefusedPress(button: Button): void {
    this.signal(`UI\\${this.name}\\ClickDisabled`, buttonNumber(button));
  }

  override onHover(entered: boolean): void {
    this.signal(`UI\\Button\\${entered ? "Over" : "Out"}\\${this.name}`, 0, "major");
    if (!entered && this.pressed) this.setPressed(false);
  }

  override onKey({ key }: KeyEvent): boolean {
    return ["Enter", "Space"].includes(meaningOf(key)) && this.onHotKey();
  }

  override onHotKey(): boolean {
    this.setPressed(true);
    this.click();
    this.signal(`UI\\Button\\Up\\${this.name}`, this.address, "major");
    this.releaseAt = this.game.clock.now + KEY_PRESS_MS;
    this.window.startTicking(this);
    return true;
  }

  override onTick(): boolean {
    if (this.game.clock.now < this.releaseAt) return true;
    // The mouse may have taken the button over in the meantime.
    if (this.window.mouse.pressed !== this) this.setPressed(false);
    return false;
  }

  override paint(brush: Brush, rect: Rect): void {
    super.paint(brush, rect);
    if (this.isDefault) brush.frame(rect, PALETTE.accent, 1);
  }

  private setPressed(pressed: boolean): void {
    this.storePressed(pressed);
    this.signal(`UI\\Button\\${pressed ? "Down" : "Up"}\\${this.name}`, this.address, "major");
  }

  private click(): void {
    const { clock, dialect, events } = this.game;
    const pending = this.pending ?? flagOf(this.blueprint.attribute("pending"));
    if (pending || clock.now - this.clickedAt <= dialect.clickGuardMs) {
      events.emit?.(lostClick(this, pending ? "pending" : "guard"));
      return;
    }
    this.clickedAt = clock.now;
    if (this.traits.signals === "none") return;
    this.signal(`UI\\${this.name}\\OnClick`, 1);
    this.signal(`UI\\Button\\Click\\${this.name}`, this.address);
    this.react("press");
  }
}
