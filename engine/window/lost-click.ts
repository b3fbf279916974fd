import type { Point } from "../../layout/shapes.ts";
import { contains } from "../../layout/shapes.ts";
import type { LostClickReason } from "../base/events.ts";
import type { SceneStack } from "../scenes/scene-stack.ts";
import type { Widget } from "../ui/widget.ts";
import { globalRect, middleOf } from "../ui/widget-geometry.ts";

interface Press {
  readonly point: Point;
  readonly hit: Widget | undefined;
  /** The controls that the client has asked about since its last press, and where their middles were then. */
  readonly lookedUp: ReadonlyMap<Widget, Point>;
}

/** Tells observers why a press did not reach the control that it was probably meant for, if it did not. */
export function explainPress(scenes: SceneStack, point: Point, hit: Widget | undefined): void {
  const press = { point, hit, lookedUp: scenes.registry.takeLookedUp() };
  const meant = aimedAt(scenes, press) ?? controlAt(scenes, press);
  const [reason, by] = (meant && whyLost(scenes, press, meant)) ?? [];
  if (!meant || !reason) return;
  const { name: element, services } = meant;
  services.events.emit?.({ type: "click-lost", window: scenes.window.name, element, reason, ...(by && { by }) });
}

/** Clients round a rectangle's middle either way. */
const isNear = (a: Point, b: Point): boolean => Math.abs(a.x - b.x) <= 1 && Math.abs(a.y - b.y) <= 1;

/** A press in the middle of a control that the client has just asked about is meant for it, wherever it is by now. */
function aimedAt(scenes: SceneStack, { point, hit, lookedUp }: Press): Widget | undefined {
  const hasAnotherPurpose = hit?.isInteractive
    ? lookedUp.has(hit) || isNear(middleOf(hit), point)
    : scenes.takingInput().some(({ handlers }) => handlers.onMouseBtn);
  if (hasAnotherPurpose) return undefined;
  const [aimed] = [...lookedUp].findLast(([, middle]) => isNear(middle, point)) ?? [];
  return aimed?.name === hit?.name ? undefined : aimed;
}

function controlAt(scenes: SceneStack, { point, hit }: Press): Widget | undefined {
  if (hit?.isInteractive) return hit;
  const controls = scenes.list
    .flatMap((scene) => (scene.isActive && scene.root?.subtree()) || [])
    .filter((widget) => widget.isInteractive && contains(globalRect(widget), point));
  return controls.find((widget) => widget.isVisible) ?? controls[0];
}

function whyLost(scenes: SceneStack, press: Press, meant: Widget): [LostClickReason, by?: string] | undefined {
  const { point, hit } = press;
  const { scene, window } = meant;
  if (hit?.isInteractive && hit.isInside(meant)) return hit.traits.enabled ? undefined : ["disabled"];
  if (meant.isRemoved) return ["removed"];
  if (window !== scenes.window) return ["window", window.name];
  if (!scene.isActive) return ["inactive", scene.name];
  const hidden = nearest(meant, ({ traits }) => !traits.visible);
  if (hidden) return hidden === meant ? ["hidden"] : ["hidden", hidden.name];
  if (!scene.takesInput) return ["transition", scene.name];
  if (scenes.shutsOut(scene)) return ["modal", scenes.modal?.name ?? ""];
  if (!contains(globalRect(meant), point)) return ["moved"];
  const clipper = nearest(meant, (box) => box.traits.clipChildren && !contains(globalRect(box), point));
  // A control that lies in an ancestor's padding leaves the press to that ancestor.
  if (clipper || !hit || meant.isInside(hit)) return ["clipped", (clipper ?? hit)?.name ?? scene.name];
  return ["covered", hit.name];
}

/** The widget itself or its nearest ancestor that passes the test. */
function nearest(widget: Widget | undefined, test: (widget: Widget) => boolean): Widget | undefined {
  return !widget || test(widget) ? widget : nearest(widget.parent, test);
}
