import type { Edges } from "../../layout/shapes.ts";
import type { KeyEvent } from "../input/devices.ts";
import { meaningOf } from "../input/keys.ts";
import { type Button, buttonNumber } from "../input/operation.ts";
import type { SceneAction } from "../ui/actions.ts";
import { flagOf } from "../ui/blueprint.ts";
import type { Brush } from "../ui/brush.ts";
import { PALETTE } from "../ui/palette.ts";
import { ELEMENT_TRAITS, type Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";

export const CONTROL_TRAITS: Traits = { ...ELEMENT_TRAITS, canHaveFocus: true, signals: "major" };

/** How long a button looks pressed after a key has clicked it. */
const KEY_PRESS_MS = 150;

export class PushButton extends Widget {
  override readonly engineClass: string = "TUIButton";
  protected override readonly defaults = CONTROL_TRAITS;
  /** `cmd` can write these. A pending button takes no click, and the default one is only drawn with a frame. */
  readonly flags = this.track({ pressed: false, isDefault: false, pending: undefined as boolean | undefined });
  #clickedAt = -Infinity;
  #releaseAt = 0;
  #actionId = "";
  /** Only a button that uses an action has this. */
  #followed: { action: SceneAction<Widget> | undefined } | undefined;

  /** The action that its `action` attribute names. */
  get action(): SceneAction<Widget> | undefined {
    const id = this.blueprint.attribute("action");
    return id ? this.host.actions.find(id) : undefined;
  }

  override get isActive(): boolean {
    return this.flags.pressed;
  }

  /** Presses or releases the button with no signal, as `cmd` does. */
  storePressed(pressed: boolean): void {
    this.flags.pressed = pressed;
  }

  protected override ownTraits(): Partial<Traits> | undefined {
    const action = this.#followed?.action;
    if (!action) return undefined;
    const title = this.blueprint.traits.hint || action.hint;
    return { hint: [title, action.shortcut && `(${action.shortcut})`].filter(Boolean).join(" ") };
  }

  override onBuilt(): void {
    const id = this.blueprint.attribute("action") ?? "";
    if (id === this.#actionId) return;
    this.host.actions.changeUse(this, this.#actionId, id);
    this.#actionId = id;
    this.followAction();
    if (id && !this.action) this.reportMistake(`action="${id}": the scene has no <action> with that id`);
  }

  override followAction(): void {
    const { action } = this;
    this.#followed ??= this.track({ action: undefined });
    const before = this.#followed.action;
    this.#followed.action = action;
    if (!action) this.unwrite("enabled");
    else if (action.enabled !== before?.enabled) this.write({ traits: { enabled: action.enabled } });
  }

  override onRemoved(): void {
    if (this.#actionId) this.host.actions.changeUse(this, this.#actionId, "");
  }

  override onButton(button: Button, down: boolean): void {
    if (button === "left" && down) this.#setPressed(true);
    else if (button === "left" && this.flags.pressed) {
      this.activate();
      this.#setPressed(false);
    }
    this.handleButton(button, down);
  }

  override onRefusedPress(button: Button): void {
    this.signal(`UI\\${this.name}\\ClickDisabled`, buttonNumber(button));
  }

  override onHover(entered: boolean): void {
    this.signal(`UI\\Button\\${entered ? "Over" : "Out"}\\${this.name}`, 0, "major");
    if (!entered && this.flags.pressed) this.#setPressed(false);
  }

  override onKey({ key }: KeyEvent): boolean {
    return ["Enter", "Space"].includes(meaningOf(key)) && this.onHotKey();
  }

  override onHotKey(): boolean {
    this.#setPressed(true);
    this.activate();
    this.signal(`UI\\Button\\Up\\${this.name}`, this.address, "major");
    this.#releaseAt = this.services.clock.now + KEY_PRESS_MS;
    this.window.ticking.add(this);
    return true;
  }

  override onTick(): boolean {
    if (this.services.clock.now < this.#releaseAt) return true;
    // The mouse may have taken the button over in the meantime.
    if (this.window.roles.pressed !== this) this.#setPressed(false);
    return false;
  }

  override paint(brush: Brush, rect: Edges): void {
    super.paint(brush, rect);
    if (this.flags.isDefault) brush.frame(rect, PALETTE.accent, 1);
  }

  #setPressed(pressed: boolean): void {
    this.storePressed(pressed);
    this.signal(`UI\\Button\\${pressed ? "Down" : "Up"}\\${this.name}`, this.address, "major");
  }

  /** What the release of a press, or a key, comes to. */
  protected activate(): void {
    this.click(1);
  }

  /** `tag` is that of the `OnClick` signal. */
  click(tag: number): void {
    const { clock, dialect } = this.services;
    const pending = this.flags.pending ?? flagOf(this.blueprint.attribute("pending"));
    if (pending || clock.now - this.#clickedAt <= dialect.clickGuardMs) {
      this.reportLostClick(pending ? "pending" : "guard");
      return;
    }
    this.#clickedAt = clock.now;
    if (this.traits.signals === "none") return;
    this.signal(`UI\\${this.name}\\OnClick`, tag);
    this.signal(`UI\\Button\\Click\\${this.name}`, this.address);
    this.react("press");
    this.action?.run(this);
  }
}
