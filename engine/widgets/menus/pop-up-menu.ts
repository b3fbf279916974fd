import type { Point } from "../../../layout/shapes.ts";
import { Refusal } from "../../../protocol/refusal.ts";
import type { KeyEvent } from "../../input/devices.ts";
import type { Blueprint } from "../../ui/blueprint.ts";
import type { Widget, WidgetHost } from "../../ui/widget.ts";
import { MenuSession } from "./menu-session.ts";
import { spotBelow } from "./open-menu.ts";
import { MenuPanel } from "./panel.ts";

/** A `menu` that is in no other menu and no bar. `openMenu` opens it. */
export class PopUpMenu extends MenuPanel {
  readonly #session: MenuSession = new MenuSession(this);
  #anchor: Widget | undefined;
  /** Whether a press on the anchor has closed it, and is not over yet. That click must not open it again. */
  #isClosedByAnchor = false;

  constructor(host: WidgetHost, source: Blueprint) {
    super(host, source);
    this.window.keyWatchers.add(this);
  }

  get namePrefix(): string {
    return this.blueprint.traits.name || this.name;
  }

  protected get keeper(): Widget | undefined {
    return this.home;
  }

  /** Opens it at a point of the root, or else below the element whose action is running. */
  open(point: Point | undefined): void {
    const anchor = point ? undefined : this.window.actor;
    const spot = point ? { ...point, upperLine: point.y } : anchor && spotBelow(anchor, this.root);
    if (!this.scene.isActive) throw new Refusal(`${this.name} is in the scene ${this.scene.name}, which is not active`);
    if (!spot) throw new Refusal(`no element was clicked for ${this.name} to open below; give an x and a y`);
    if (this.#isClosedByAnchor && anchor === this.#anchor) return;
    this.#anchor = anchor;
    this.#session.open(this, spot, anchor);
  }

  owns(widget: Widget): boolean {
    return this.#session.menu?.holds(widget) ?? false;
  }

  silences(widget: Widget): boolean {
    return !this.owns(widget);
  }

  dismiss(pressed?: Widget): void {
    this.#isClosedByAnchor = this.#anchor !== undefined && (pressed?.isInside(this.#anchor) ?? false);
    this.#session.end();
  }

  override onBuilt(): void {
    this.onLineRebuilt();
    // An edit of the template can move the tag into another element.
    if (!this.isOpen && this.parent !== this.home) this.hide();
  }

  override onRemoved(): void {
    this.#session.end();
    this.detach();
  }

  override onFocus(gained: boolean): void {
    super.onFocus(gained);
    if (!gained) this.#session.end();
  }

  override onKeyAhead(event: KeyEvent): boolean {
    const { menu } = this.#session;
    if (event.down) menu?.pressKey(event);
    return event.down && menu !== undefined;
  }

  override onCharacter(character: string): boolean {
    this.#session.menu?.typeMnemonic(character);
    return true;
  }

  override onTick(): boolean {
    this.#isClosedByAnchor &&= this.window.devices.buttons.size > 0;
    return this.#session.tick() || this.#isClosedByAnchor;
  }
}
