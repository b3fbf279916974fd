import { type AttributeValues, type Element, Float } from "../../layout/index.ts";
import type { Placement } from "../ui/traits.ts";
import type { Widget } from "../ui/widget.ts";
import { clientSizeOf } from "../ui/widget-geometry.ts";
import { flowOf, gridColumns } from "./layouter.ts";
import { statedPadding } from "./properties.ts";

const NO_LIMITS = { margin: 0, "min-width": 0, "min-height": 0, "max-width": 0, "max-height": 0 };

/** What makes a scene's root the size of the canvas, whatever its template says. */
export const FILLING = { ...NO_LIMITS, position: "static", width: "fill", height: "fill" };

interface Arrangement {
  readonly element: Element;
  readonly attributes: AttributeValues;
  /** All that the attributes were worked out from. */
  readonly basis?: readonly unknown[];
}

const length = (value: number) => new Float(Math.max(0, value));

/** Works out the sizes that depend on a parent's final size: of a resizable grid's children, and of placed widgets. */
export class Arranger {
  readonly grids = new Set<Widget>();
  /** Height over width, as a grid's child stated them before the grid resized it; 0 if it left one open. */
  private readonly aspects = new WeakMap<Element, number>();

  /** By key, so that they outlast a reload. */
  private arranged = new Map<string, Arrangement>();

  attributesFor({ key }: Element): AttributeValues | undefined {
    return this.arranged.size > 0 ? this.arranged.get(key)?.attributes : undefined;
  }

  /** Gives the elements whose attributes are now different. */
  arrange(overlaid: ReadonlyMap<string, Widget>): Element[] {
    const before = this.arranged;
    const arranged = new Map<string, Arrangement>();
    for (const grid of this.grids) this.arrangeGrid(grid, arranged);
    for (const [key, widget] of overlaid) {
      const { element } = widget.blueprint;
      const placement = widget.written?.placement;
      if (!element || !placement) continue;
      const { parent } = widget;
      const { w, h } = parent?.blueprint.box ?? element;
      const basis = [element, placement, widget.traits, parent?.blueprint.element?.style, w, h, widget.window.surface];
      const known = before.get(key);
      const holds = known?.basis?.every((input, index) => input === basis[index]);
      arranged.set(key, known && holds ? known : { element, basis, attributes: placed(widget, placement) });
    }
    this.arranged = arranged;
    const changed: Element[] = [];
    for (const [key, { element, attributes }] of arranged) {
      const old = before.get(key)?.attributes;
      if (old !== attributes && JSON.stringify(old) !== JSON.stringify(attributes)) changed.push(element);
    }
    for (const [key, { element }] of before) if (!arranged.has(key)) changed.push(element);
    return changed;
  }

  private arrangeGrid(grid: Widget, arranged: Map<string, Arrangement>): void {
    const { element } = grid.blueprint;
    if (!element) return;
    const { count, width } = gridColumns(element, clientSizeOf(grid).width);
    for (const [index, cell] of flowOf(element)
      .filter(({ hidden }) => !hidden)
      .entries()) {
      const aspect = this.aspectOf(cell);
      // Rounded widths can add up to a little more than the row, which must not wrap for that.
      const margin = index % count === count - 1 ? `0 ${-count} 0 0` : 0;
      const height = aspect ? length(Math.round(width * aspect)) : undefined;
      arranged.set(cell.key, { element: cell, attributes: { width: length(width), height, margin } });
    }
  }

  private aspectOf(cell: Element): number {
    const { width, height } = cell.style;
    const stated = width.mode === "fixed" && height.mode === "fixed" && width.pixels > 0;
    const aspect = this.aspects.get(cell) ?? (stated ? height.pixels / width.pixels : 0);
    this.aspects.set(cell, aspect);
    return aspect;
  }
}

/** A placement, moved and stretched by its anchors as far as the parent has changed in size since. */
function placed(widget: Widget, { position, size, parentClient }: Placement): AttributeValues {
  const { parent, traits, outerScale } = widget;
  const { anchors, pivot } = traits;
  const client = parent ? clientSizeOf(parent) : widget.window.surface.canvas;
  // Insets start inside the parent's border, and positions inside its padding too.
  const holder = parent?.blueprint.element;
  const padding = holder ? statedPadding(holder.style) : { left: 0, top: 0 };
  const [dx, dy] = [client.width - parentClient.width, client.height - parentClient.height];
  const x = position.x + dx * (anchors.left * (1 - pivot.x) + anchors.right * pivot.x);
  const y = position.y + dy * (anchors.top * (1 - pivot.y) + anchors.bottom * pivot.y);
  return {
    ...NO_LIMITS,
    position: "absolute",
    left: new Float(x + padding.left / outerScale),
    top: new Float(y + padding.top / outerScale),
    right: "auto",
    bottom: "auto",
    width: length(size.width + dx * (anchors.right - anchors.left)),
    height: length(size.height + dy * (anchors.bottom - anchors.top)),
  };
}
