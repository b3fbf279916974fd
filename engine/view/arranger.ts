import { type AttributeValues, type Element, Float, type Style } from "../../layout/index.ts";
import type { Placement } from "../ui/traits.ts";
import type { Widget } from "../ui/widget.ts";
import { clientSizeOf } from "../ui/widget-geometry.ts";
import { flowOf, gridColumns } from "./layouter.ts";
import { gridItemWidth, statedPadding } from "./properties.ts";

const NO_LIMITS = { margin: 0, "min-width": 0, "min-height": 0, "max-width": 0, "max-height": 0 };
const ABSOLUTE = { ...NO_LIMITS, position: "absolute", right: "auto", bottom: "auto", anchors: "none" };

/** The declarations that make a scene's root the size of the canvas, whatever its template says. */
export const FILLING = { ...NO_LIMITS, position: "static", width: "fill", height: "fill" };

/** The box that has been worked out for an element. One with a `left` and a `top` is absolute. */
interface Arrangement {
  readonly element: Element;
  readonly left?: number;
  readonly top?: number;
  readonly width: number;
  /** A grid leaves the height of a cell open unless the cell stated both its sides. */
  readonly height: number | undefined;
  readonly margin?: string | number;
  /** A cell's height over its width, as it stated them before the grid resized it; 0 if it left one open. */
  readonly aspect?: number;
}

const isSameBox = (a: Arrangement, b: Arrangement | undefined) =>
  a.width === b?.width && a.height === b.height && a.left === b.left && a.top === b.top && a.margin === b.margin;

/** Works out the boxes that depend on a parent's final size: of a resizable grid's cells, and of placed widgets. */
export class Arranger {
  readonly #grids = new Set<Widget>();
  readonly #placed = new Set<Widget>();
  /** By the element's key. */
  #arranged = new Map<string, Arrangement>();

  /** Looks at whether a widget that has changed is now a resizable grid, or has been placed. */
  review(widget: Widget, { style }: Element): void {
    if (!widget.isRemoved && gridItemWidth(style) > 0) this.#grids.add(widget);
    else this.#grids.delete(widget);
    if (!widget.isRemoved && widget.written?.placement) this.#placed.add(widget);
    else this.#placed.delete(widget);
  }

  attributesFor({ key }: Element): AttributeValues | undefined {
    const arrangement = this.#arranged.size > 0 ? this.#arranged.get(key) : undefined;
    if (!arrangement) return undefined;
    const { left, top = 0, width, height, margin } = arrangement;
    const length = (value: number) => new Float(Math.max(0, value));
    const size = { width: length(width), height: height === undefined ? undefined : length(height) };
    return left === undefined
      ? Object.assign(size, { margin })
      : Object.assign({}, ABSOLUTE, { left: new Float(left), top: new Float(top) }, size);
  }

  /** Returns the elements whose attributes are now different. */
  arrange(): Element[] {
    const before = this.#arranged;
    this.#arranged = new Map();
    for (const grid of this.#grids) this.#arrangeCells(grid, before);
    for (const widget of this.#placed) {
      const { element } = widget.blueprint;
      const placement = widget.written?.placement;
      if (element && placement) this.#arranged.set(element.key, anchored(widget, element, placement));
    }
    const changed: Element[] = [];
    for (const [key, now] of this.#arranged) if (!isSameBox(now, before.get(key))) changed.push(now.element);
    for (const [key, { element }] of before) if (!this.#arranged.has(key)) changed.push(element);
    return changed;
  }

  /** Once the layout is final, new placements start to follow their anchors, from the size that their parents have. */
  startAnchoring(): void {
    for (const widget of this.#placed) {
      const placement = widget.written?.placement;
      if (placement) placement.parentClient ??= parentClientOf(widget);
    }
  }

  #arrangeCells(grid: Widget, before: ReadonlyMap<string, Arrangement>): void {
    const { element: holder } = grid.blueprint;
    if (!holder) return;
    const { count, width } = gridColumns(holder, clientSizeOf(grid).width);
    const cells = flowOf(holder).filter(({ hidden }) => !hidden);
    for (const [index, element] of cells.entries()) {
      const aspect = before.get(element.key)?.aspect ?? statedAspect(element.style);
      // Rounded widths can add up to a little more than the row, which must not wrap for that.
      const margin = index % count === count - 1 ? `0 ${-count} 0 0` : 0;
      const height = aspect ? Math.round(width * aspect) : undefined;
      this.#arranged.set(element.key, { element, width, height, margin, aspect });
    }
  }
}

function statedAspect({ width, height }: Style): number {
  return width.mode === "fixed" && height.mode === "fixed" && width.pixels > 0 ? height.pixels / width.pixels : 0;
}

const parentClientOf = ({ parent, window }: Widget) => (parent ? clientSizeOf(parent) : window.surface.canvas);

/** A placement, moved and stretched by its anchors as far as the parent has changed in size since. */
function anchored(widget: Widget, element: Element, { geometry, parentClient }: Placement): Arrangement {
  const { parent, traits, outerScale } = widget;
  const { anchors, pivot } = traits;
  const client = parentClientOf(widget);
  const { width, height } = parentClient ?? client;
  const [dx, dy] = [client.width - width, client.height - height];
  // Insets start inside the parent's border, and positions inside its padding too.
  const holder = parent?.blueprint.element;
  const padding = holder ? statedPadding(holder.style) : { left: 0, top: 0 };
  return {
    element,
    left: geometry.x + dx * (anchors.left * (1 - pivot.x) + anchors.right * pivot.x) + padding.left / outerScale,
    top: geometry.y + dy * (anchors.top * (1 - pivot.y) + anchors.bottom * pivot.y) + padding.top / outerScale,
    width: geometry.width + dx * (anchors.right - anchors.left),
    height: geometry.height + dy * (anchors.bottom - anchors.top),
  };
}
