import type { Point } from "../../layout/shapes.ts";
import type { SceneStack } from "../scenes/scene-stack.ts";
import { contains } from "../surface/geometry.ts";
import type { Widget } from "../ui/widget.ts";
import { globalRect } from "../ui/widget-geometry.ts";

/** Tells observers why a press did not reach the control that it was probably meant for, if it did not. */
export function explainPress(scenes: SceneStack, point: Point, hit: Widget | undefined): void {
  if (hit?.isInteractive) {
    if (!hit.traits.enabled) hit.reportLostClick("disabled");
    return;
  }
  const controls = scenes.list
    .flatMap((scene) => (scene.isActive && scene.root?.subtree()) || [])
    .filter((widget) => widget.isInteractive && contains(globalRect(widget), point));
  const meant = controls.find((widget) => widget.isVisible) ?? controls[0];
  if (!meant) return;
  if (!meant.isVisible) meant.reportLostClick("hidden");
  else if (!meant.scene.takesInput) meant.reportLostClick("transition", meant.scene.name);
  else if (scenes.shutsOut(meant.scene)) meant.reportLostClick("modal", scenes.modal?.name);
  // A control that is scrolled or clipped away leaves the press to one of its own ancestors.
  else if (!hit || meant.isInside(hit)) meant.reportLostClick("hidden");
  else meant.reportLostClick("covered", hit.name);
}
