import type { Point, Size } from "../../layout/shapes.ts";
import { isFloating, numberOf } from "./blueprint.ts";
import { geometryOf, place } from "./placement.ts";
import type { Widget } from "./widget.ts";
import { clientSizeOf } from "./widget-geometry.ts";

export type Axis = keyof Size;

export const COORDINATE = { width: "x", height: "y" } as const;

/** Which edge of an axis is held: the near one (left or top), or the far one. */
export type HeldEdge = -1 | 1;

/** One side of `resize-min` or `resize-max`; 0 is no limit. */
export function resizeLimit(widget: Widget, limit: "min" | "max", axis: Axis): number {
  const sides = widget.blueprint
    .attribute(`resize-${limit}`)
    ?.trim()
    .split(/\s*,\s*|\s+/);
  return Math.max(0, numberOf(sides?.[axis === "width" ? 0 : 1]) ?? 0);
}

export function isInFlow({ blueprint: { element }, written }: Widget): boolean {
  return element !== undefined && !written?.placement && !isFloating(element.style);
}

/** The class of the layouter that a widget reports, if it has one. */
export function layouterClassOf(widget: Widget): unknown {
  return widget.blueprint.layouter(clientSizeOf(widget).width)?.class;
}

/** A drag that resizes one widget on one axis, by its own edge or by a splitter. */
export class SizeDrag {
  readonly #axis: Axis;
  readonly #edge: HeldEdge;
  readonly #pressedAt: number;
  readonly #sizeAtPress: number;

  constructor(
    readonly widget: Widget,
    axis: Axis,
    edge: HeldEdge,
    pointer: Point,
  ) {
    this.#axis = axis;
    this.#edge = edge;
    this.#pressedAt = pointer[COORDINATE[axis]];
    this.#sizeAtPress = geometryOf(widget)[axis];
  }

  moveTo(pointer: Point): void {
    const { widget } = this;
    const [axis, coordinate] = [this.#axis, COORDINATE[this.#axis]];
    if (widget.isRemoved) return;
    const wanted = this.#sizeAtPress + (this.#edge * (pointer[coordinate] - this.#pressedAt)) / widget.outerScale;
    const cut = Math.min(wanted, resizeLimit(widget, "max", axis) || Infinity);
    const size = Math.max(cut, resizeLimit(widget, "min", axis));
    if (isInFlow(widget)) {
      // A child that went on growing along the flow would not have the size that the drag gives it.
      const isAlong = widget.parent?.blueprint.element?.style.row === (axis === "width");
      widget.write({ style: { [axis]: size, ...(isAlong && { "flex-grow": 0 }) } });
    } else resizeByEdge(widget, axis, this.#edge, size);
    this.#announce(0);
  }

  finish(): void {
    this.#announce(1);
  }

  #announce(tag: number): void {
    this.widget.signal(`UI\\${this.widget.name}\\Resize`, tag);
  }
}

/** Gives a widget a size by moving one edge. The opposite edge stays where it is, whatever the pivot. */
export function resizeByEdge(widget: Widget, axis: Axis, edge: HeldEdge, size: number): void {
  const coordinate = COORDINATE[axis];
  const before = geometryOf(widget);
  const share = widget.traits.pivot[coordinate] - (edge < 0 ? 1 : 0);
  place(widget, { [axis]: size, [coordinate]: before[coordinate] + (size - before[axis]) * share });
}
