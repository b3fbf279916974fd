import type { Point, Size } from "../../layout/shapes.ts";
import { isFloating } from "../view/stated-traits.ts";
import type { Placement } from "./traits.ts";
import type { Widget } from "./widget.ts";
import { clientSizeOf, positionOf, sizeOf } from "./widget-geometry.ts";

const geometryOf = (widget: Widget): Point & Size => ({ ...positionOf(widget), ...sizeOf(widget) });

/** Writes a widget's position or size, or part of either, which makes it absolute. */
export function place(widget: Widget, change: Partial<Point & Size>): void {
  widget.game.refreshUi();
  pin(widget, { ...geometryOf(widget), ...change });
}

function pin(widget: Widget, { x, y, width, height }: Point & Size): void {
  const parentClient = widget.parent ? clientSizeOf(widget.parent) : widget.window.surface.canvas;
  const placement: Placement = { position: { x, y }, size: { width, height }, parentClient };
  const { anchors } = widget.traits;
  widget.write((written) => {
    written.placement = placement;
    written.traits.anchors = anchors;
  });
}

/** The engine applies anchors when it resizes an element, but not when a field is stored. A layouter still runs. */
export function keepingChildrenStill(widget: Widget, store: () => void): void {
  const before = widget.children
    .filter(({ blueprint: { element } }) => element && isFloating(element.style))
    .map((child) => ({ child, geometry: geometryOf(child) }));
  store();
  widget.game.refreshUi();
  const moved = before.filter(({ child, geometry }) => JSON.stringify(geometryOf(child)) !== JSON.stringify(geometry));
  for (const { child, geometry } of moved) pin(child, geometry);
}
