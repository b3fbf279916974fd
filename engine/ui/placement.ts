import type { Point, Size } from "../../layout/shapes.ts";
import { isFloating } from "./blueprint.ts";
import type { Widget } from "./widget.ts";
import { positionOf, sizeOf } from "./widget-geometry.ts";

/** A widget's position and size, including what has been written to them since the last layout. */
export function geometryOf(widget: Widget): Point & Size {
  const placement = widget.written?.placement;
  return placement && !placement.parentClient ? placement.geometry : Object.assign(positionOf(widget), sizeOf(widget));
}

/** Writes a widget's position or size, or part of either. That makes it absolute, and fixes its anchors as they are. */
export function place(widget: Widget, change: Partial<Point & Size> = {}): void {
  const geometry = { ...geometryOf(widget), ...change };
  widget.write({ placement: { geometry }, traits: { anchors: widget.traits.anchors } });
}

/**
 * Pins the absolute children that would follow a change of the widget's size or padding. The real engine applies anchors
 * when it resizes an element, but not when `cmd` stores a field.
 */
export function keepChildrenStill(widget: Widget, against: "size" | "padding"): void {
  for (const child of widget.children) {
    const { element } = child.blueprint;
    if (!element || !(child.written?.placement || isFloating(element.style))) continue;
    if (against === "padding" || Object.values(child.traits.anchors).some(Boolean)) place(child);
  }
}
