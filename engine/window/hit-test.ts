import type { Point } from "../../layout/shapes.ts";
import { contains } from "../../layout/shapes.ts";
import type { Scene } from "../scenes/scene.ts";
import type { SceneStack } from "../scenes/scene-stack.ts";
import type { Widget } from "../ui/widget.ts";
import { clientBox, scrolledWithin, snapped } from "../ui/widget-geometry.ts";

/** `ui.hittest` stops at every visible element; the pointer passes through transparent ones. */
type Probe = "pointer" | "anything";

export function hitTest(scenes: SceneStack, point: Point, probe: Probe): Widget | undefined {
  if (!contains(scenes.window.surface.canvasRect, point)) return undefined;
  let best: { scene: Scene; hit: Widget } | undefined;
  for (const scene of scenes.list) {
    if (!scene.root || scene.zOrder < 0 || !scenes.reaches(scene)) continue;
    if (best && scene.zOrder <= best.scene.zOrder) continue;
    const hit = search(scene.root, point, probe, 0, true);
    if (hit) best = { scene, hit };
  }
  return best?.hit;
}

/** `unclipped` says whether the point is inside everything that clips the widget. */
function search(widget: Widget, point: Point, probe: Probe, scrolled: number, unclipped: boolean): Widget | undefined {
  const { traits, children } = widget;
  if (!traits.visible) return undefined;
  const reachable = unclipped || !traits.parentClip;
  const inBox = reachable && contains(snapped(widget.blueprint.box, scrolled), point);
  if (!inBox && traits.clipChildren && !widget.holdsUnclipped) return undefined;
  if (children.length > 0) {
    const inClient = traits.clipChildren ? inBox && contains(snapped(clientBox(widget), scrolled), point) : reachable;
    let hit: Widget | undefined;
    let hitOrder = -Infinity;
    // Among equal orders the earlier child wins, although the later one is drawn on top.
    for (const child of widget.childrenNear({ x: point.x, y: point.y + scrolled + widget.scrollY })) {
      if (!inClient && !child.holdsUnclipped) continue;
      const { order } = child.traits;
      if (order <= hitOrder) continue;
      const found = search(child, point, probe, scrolledWithin(widget, child, scrolled), inClient);
      if (found) [hit, hitOrder] = [found, order];
    }
    if (hit) return hit;
  }
  return inBox && (traits.opaque || probe === "anything") ? widget : undefined;
}
