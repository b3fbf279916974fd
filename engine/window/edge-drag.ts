import type { Point } from "../../layout/shapes.ts";
import { roundToEven } from "../../protocol/robot/numbers.ts";
import { numberOf } from "../ui/blueprint.ts";
import { type Axis, COORDINATE, type HeldEdge, layouterClassOf, SizeDrag } from "../ui/size-drag.ts";
import type { Widget } from "../ui/widget.ts";
import { clientSizeOf, globalRect, positionOf, sizeOf } from "../ui/widget-geometry.ts";

/** An edge that is no further than this from its parent's has no room to move. */
const LEAST_GAP = 0.5;

/** These layouters decide where a child's left and top edges are. */
const PINNING_LAYOUTERS: readonly unknown[] = ["TRowLayout", "TGridLayout"];

/** The drag that a left press starts, if it is in the `resize-zone` of the widget that it hits. */
export function edgeDragAt(widget: Widget, pointer: Point): SizeDrag | undefined {
  const zone = numberOf(widget.blueprint.attribute("resize-zone")) ?? 0;
  if (zone <= 0 || !widget.parent || !widget.traits.enabled) return undefined;
  const reach = Math.max(1, roundToEven(zone * widget.outerScale));
  const { left, top, right, bottom } = globalRect(widget);
  for (const [axis, near, far] of [
    ["width", left, right],
    ["height", top, bottom],
  ] as const) {
    const edge = liveEdge(widget, widget.parent, axis);
    const at = pointer[COORDINATE[axis]];
    if (edge && (edge < 0 ? at < near + reach : at >= far - reach)) return new SizeDrag(widget, axis, edge, pointer);
  }
  return undefined;
}

/** The one edge of an axis that can be dragged, which is the one with more room beside it. */
function liveEdge(widget: Widget, parent: Widget, axis: Axis): HeldEdge | undefined {
  const size = sizeOf(widget)[axis];
  const start = positionOf(widget)[COORDINATE[axis]] - size * widget.traits.pivot[COORDINATE[axis]];
  const nearGap = PINNING_LAYOUTERS.includes(layouterClassOf(parent)) ? 0 : start;
  const farGap = clientSizeOf(parent)[axis] - start - size;
  if (nearGap === farGap || Math.max(nearGap, farGap) <= LEAST_GAP) return undefined;
  return nearGap > farGap ? -1 : 1;
}
