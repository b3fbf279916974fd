import type { Widget } from "../../ui/widget.ts";
import type { PopUpOwner } from "../../ui/window-ui.ts";
import { AwayWatch } from "./away-watch.ts";
import { type MenuSpot, OpenMenu } from "./open-menu.ts";
import type { MenuPanel } from "./panel.ts";

/** The time during which a pop-up menu or a menu bar has the focus and is its window's one pop-up. */
export class MenuSession {
  readonly #holder: Widget & PopUpOwner<Widget>;
  readonly #onEnd: (() => void) | undefined;
  #focusBefore: Widget | undefined;
  #open: { readonly menu: OpenMenu; readonly watch: AwayWatch } | undefined;

  constructor(holder: Widget & PopUpOwner<Widget>, onEnd?: () => void) {
    this.#holder = holder;
    this.#onEnd = onEnd;
  }

  get isEngaged(): boolean {
    return this.#holder.window.roles.popUp === this.#holder;
  }

  get menu(): OpenMenu | undefined {
    return this.#open?.menu;
  }

  engage(): void {
    const holder = this.#holder;
    const { window } = holder;
    if (this.isEngaged) return;
    window.roles.popUp?.dismiss();
    this.#focusBefore = window.roles.focused;
    window.roles.popUp = holder;
    window.ticking.add(holder);
    window.focus(holder);
  }

  /** Opens a panel, in place of the one that is open. */
  open(panel: MenuPanel, spot: MenuSpot, anchor: Widget | undefined): void {
    this.engage();
    // Whoever heard of the change of focus may have taken it again.
    if (!this.isEngaged) return;
    this.menu?.hide();
    this.#open = { menu: new OpenMenu(panel, spot, () => this.end()), watch: new AwayWatch(this.#holder, anchor) };
  }

  /** Closes everything. The focus goes back to where it came from, unless something else has taken it. */
  end(): void {
    const { window, isFocused } = this.#holder;
    if (!this.isEngaged) return;
    const before = this.#focusBefore;
    this.menu?.hide();
    this.#open = this.#focusBefore = window.roles.popUp = undefined;
    this.#onEnd?.();
    if (isFocused)
      window.focus(before && !before.isRemoved && before.isVisible && before.isEnabled ? before : undefined);
  }

  /** Call this in every frame. It returns whether the session goes on. */
  tick(): boolean {
    const open = this.#open;
    open?.menu.tick();
    if (open && (!open.menu.first.isOpen || open.watch.shouldClose(open.menu.panels))) this.end();
    return this.isEngaged;
  }
}
