import type { Size } from "../../layout/shapes.ts";
import { tracked } from "../base/tracked.ts";
import { Devices } from "../input/devices.ts";
import type { HotKey } from "../input/hot-key.ts";
import type { Surface } from "../surface/surface.ts";

/** What a window asks of a widget. */
interface Member<Widget> {
  readonly parent: Widget | undefined;
  changed(): void;
  detach(): void;
  onFocus(gained: boolean): void;
  onFocusWithin?(widget: Widget): void;
}

/** A widget that has something open above the others, such as a combo box's list or a menu. */
export interface PopUpOwner<Widget> {
  /** Whether a press on the widget leaves the pop-up open. */
  owns(widget: Widget): boolean;
  /** Whether the widget may show no hint while the pop-up is open. */
  silences(widget: Widget): boolean;
  /** Closes it with nothing chosen. `pressed` is what a press has hit, if that is the reason. */
  dismiss(pressed?: Widget): void;
}

/** The roles in a window that only one widget at a time can have. */
interface Roles<Widget> {
  /** The widget that has the keyboard. Set it with `focus`, which also tells the widgets. */
  focused?: Widget | undefined;
  /** The widget under the pointer. */
  under?: Widget | undefined;
  /** The widget that gets every move and button, wherever the pointer is. */
  captor?: Widget | undefined;
  /** The widget on which the left button went down, if the pointer has stayed on it since. */
  pressed?: Widget | undefined;
  /** The `_hint` that was shown last. */
  hint?: Widget | undefined;
  popUp?: (Widget & PopUpOwner<Widget>) | undefined;
}

/** What the widgets of one window share. It is generic only so that this file need not import `Widget`. */
export class WindowUi<Widget extends Member<Widget>> {
  readonly devices = new Devices();
  readonly roles = tracked<Roles<Widget>>({}, (before, after) => {
    before?.changed();
    after?.changed();
  });
  /** Each widget's hot keys. The widget that registered first is asked first. */
  readonly hotKeys = new Map<Widget, readonly HotKey[]>();
  /** The widgets whose `onKeyAhead` is called for each key. */
  readonly keyWatchers = new Set<Widget>();
  /** The widgets whose `onTick` is called in each frame. */
  readonly ticking = new Set<Widget>();
  /** Grows whenever the picture or a widget may have changed. */
  version = 0;
  /** Frames presented since the window opened. */
  frameNum = 0;
  /** The canvas that the window has at its size in `app.json`. */
  readonly firstCanvas: Size;
  #actor: Widget | undefined;

  constructor(
    readonly name: string,
    public surface: Surface,
  ) {
    this.firstCanvas = surface.canvas;
  }

  focus(next: Widget | undefined): void {
    const previous = this.roles.focused;
    this.roles.focused = next;
    if (previous !== next) previous?.onFocus(false);
    if (!next) return;
    next.onFocus(true);
    for (let holder = next.parent; holder; holder = holder.parent) holder.onFocusWithin?.(next);
  }

  /** The element whose `on-…` action is running. A menu that the action opens is anchored to it. */
  get actor(): Widget | undefined {
    return this.#actor;
  }

  actAs(actor: Widget | undefined, run: () => void): void {
    const outer = this.#actor;
    this.#actor = actor;
    try {
      run();
    } finally {
      this.#actor = outer;
    }
  }

  removeHint(): void {
    this.roles.hint?.detach();
    this.roles.hint = undefined;
  }

  /** Drops everything that points at a widget that has been removed. */
  forget(widget: Widget): void {
    for (const role of Object.keys(this.roles) as (keyof Roles<Widget>)[]) {
      if (this.roles[role] === widget) this.roles[role] = undefined;
    }
    this.hotKeys.delete(widget);
    this.keyWatchers.delete(widget);
    this.ticking.delete(widget);
  }
}
