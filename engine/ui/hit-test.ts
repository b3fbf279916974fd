import type { Point } from "../../layout/shapes.ts";
import type { Scene } from "../scenes/scene.ts";
import { contains } from "../surface/geometry.ts";
import type { GameWindow } from "../window.ts";
import type { Widget } from "./widget.ts";
import { clientBox, scrolledWithin, snapped } from "./widget-geometry.ts";

/** `ui.hittest` stops at every visible element; the pointer passes through transparent ones. */
type Probe = "pointer" | "anything";

export function hitTest(window: GameWindow, point: Point, probe: Probe): Widget | undefined {
  window.game.refreshUi();
  if (!contains(window.surface.canvasRect, point)) return undefined;
  let best: { scene: Scene; hit: Widget } | undefined;
  for (const scene of window.scenes.list) {
    if (!scene.root || scene.zOrder < 0 || !window.scenes.reaches(scene)) continue;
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
  if (!inBox && traits.clipChildren && !widget.holdsEscapee) return undefined;
  if (children.length > 0) {
    const inClient = traits.clipChildren ? inBox && contains(snapped(clientBox(widget), scrolled), point) : reachable;
    let hit: Widget | undefined;
    let hitOrder = -Infinity;
    // Among equal orders the earlier child wins, although the later one is drawn on top.
    for (const child of children) {
      if (!inClient && !child.holdsEscapee) continue;
      const { order } = child.traits;
      if (order <= hitOrder) continue;
      const found = search(child, point, probe, scrolledWithin(widget, child, scrolled), inClient);
      if (found) [hit, hitOrder] = [found, order];
    }
    if (hit) return hit;
  }
  return inBox && (traits.opaque || probe === "anything") ? widget : undefined;
}
