import type { Widget } from "./widget.ts";
import type { WindowUi } from "./window-ui.ts";

const isTabStop = (widget: Widget) => widget.isTabStop;

/** Focuses an element by name, as a signal or `cmd` does. Returns the one that took the focus, if any did. */
export function requestFocus(widget: Widget): Widget | undefined {
  const taker = widget.focusTaker;
  if (taker) widget.window.focus(taker);
  return taker;
}

/** Moves the focus to the next tab stop of its scene, as Tab (1) or Shift+Tab (-1) does. */
export function stepFocus(focused: Widget, direction: 1 | -1): void {
  const all = focused.root.subtree();
  if (direction < 0) all.reverse();
  const after = all.indexOf(focused) + 1;
  const next = [...all.slice(after), ...all.slice(0, after)].find(isTabStop);
  if (next) focused.window.focus(next);
}

/** Clears the focus once its element, or an ancestor below the root, is hidden or disabled. */
export function dropUnreachableFocus(window: WindowUi<Widget>): void {
  for (let widget = window.roles.focused; widget?.parent; widget = widget.parent) {
    if (!widget.traits.visible || !widget.traits.enabled) window.focus(undefined);
  }
}
