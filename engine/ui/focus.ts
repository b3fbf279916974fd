import { WindowWidget } from "../widgets/window.ts";
import type { Widget } from "./widget.ts";

const isTabStop = (widget: Widget) => widget.traits.canHaveFocus && widget.isVisible && widget.isEnabled;

function takerFor(widget: Widget): Widget | undefined {
  if (widget.traits.canHaveFocus) return widget;
  if (!(widget instanceof WindowWidget)) return undefined;
  const stops = widget.subtree().filter(isTabStop);
  return stops.find((stop) => stop === widget.lastFocused) ?? stops[0];
}

/** The one element of a window that has the keyboard. */
export class Focus {
  widget: Widget | undefined;

  set(next: Widget | undefined): void {
    const previous = this.widget;
    this.widget = next;
    if (previous !== next) previous?.onFocus(false);
    next?.onFocus(true);
    for (let holder = next?.parent; holder; holder = holder.parent) {
      if (holder instanceof WindowWidget) holder.lastFocused = next;
    }
    for (const widget of [previous, next]) widget?.scene.view?.restyle(widget);
  }

  /** Focusing by name: an element that cannot take the focus ignores it, and a window passes it to a child. */
  request(widget: Widget): Widget | undefined {
    const taker = takerFor(widget);
    if (taker) this.set(taker);
    return taker;
  }

  /** Tab (1) or Shift+Tab (-1), within the focused element's scene. */
  step(direction: 1 | -1): void {
    if (!this.widget) return;
    const all = this.widget.scene.root?.subtree() ?? [];
    if (direction < 0) all.reverse();
    const after = all.indexOf(this.widget) + 1;
    const next = [...all.slice(after), ...all.slice(0, after)].find(isTabStop);
    if (next) this.set(next);
  }

  /** The focus is lost once its element, or an ancestor below the root, is hidden or disabled. */
  check(): void {
    for (let widget = this.widget; widget?.parent; widget = widget.parent) {
      if (!widget.traits.visible || !widget.traits.enabled) this.set(undefined);
    }
  }

  forget(widget: Widget): void {
    if (this.widget === widget) this.widget = undefined;
  }
}
