import type { Point } from "../../layout/shapes.ts";
import type { Happening, LostClickReason } from "../events.ts";
import { contains } from "../surface/geometry.ts";
import type { GameWindow } from "../window.ts";
import type { Widget } from "./widget.ts";
import { globalRect } from "./widget-geometry.ts";

export function lostClick(widget: Widget, reason: LostClickReason, by?: string): Happening {
  return { type: "click-lost", window: widget.window.name, element: widget.name, reason, ...(by && { by }) };
}

/** Says why a press did not reach the control it was probably meant for. Undefined if it did, or there was none. */
export function explainPress(window: GameWindow, point: Point, hit: Widget | undefined): Happening | undefined {
  if (hit?.isInteractive) return hit.traits.enabled ? undefined : lostClick(hit, "disabled");
  const controls = window.scenes.list
    .filter((scene) => scene.status === "active")
    .flatMap((scene) => scene.root?.subtree() ?? [])
    .filter((widget) => widget.isInteractive && contains(globalRect(widget), point));
  const meant = controls.find((widget) => widget.isVisible) ?? controls[0];
  if (!meant) return undefined;
  if (!meant.isVisible) return lostClick(meant, "hidden");
  if (meant.scene.inTransition) return lostClick(meant, "transition", meant.scene.name);
  if (!window.scenes.reaches(meant.scene)) return lostClick(meant, "modal", window.scenes.modal?.name);
  // A control that is scrolled or clipped away leaves the press to one of its own ancestors.
  return !hit || meant.isInside(hit) ? lostClick(meant, "hidden") : lostClick(meant, "covered", hit.name);
}
