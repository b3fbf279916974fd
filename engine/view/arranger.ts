import { type AttributeValues, type Element, Float } from "../../layout/index.ts";
import type { Placement } from "../ui/traits.ts";
import type { Widget } from "../ui/widget.ts";
import { clientSizeOf } from "../ui/widget-geometry.ts";
import { flowOf, gridColumns } from "./layouter.ts";
import { statedPadding } from "./properties.ts";

const NO_LIMITS = { margin: 0, "min-width": 0, "min-height": 0, "max-width": 0, "max-height": 0 };

/** What makes a scene's root the size of the canvas, whatever its template says. */
export const FILLING = { ...NO_LIMITS, position: "static", width: "fill", height: "fill" };

const length = (value: number) => new Float(Math.max(0, value));

/** Works out the sizes that depend on a parent's final size: of a resizable grid's children, and of placed widgets. */
export class Arranger {
  readonly grids = new Set<Widget>();
  /** Height over width, as a grid's child stated them before the grid resized it; 0 if it left one open. */
  private readonly aspects = new WeakMap<Element, number>();

  arrange(overlaid: ReadonlyMap<string, Widget>): Map<string, AttributeValues> {
    const arranged = new Map<string, AttributeValues>();
    for (const grid of this.grids) this.arrangeGrid(grid, arranged);
    for (const [key, widget] of overlaid) {
      if (widget.written?.placement) arranged.set(key, placed(widget, widget.written.placement));
    }
    return arranged;
  }

  private arrangeGrid(grid: Widget, arranged: Map<string, AttributeValues>): void {
    const { element } = grid.blueprint;
    if (!element) return;
    const { count, width } = gridColumns(element, clientSizeOf(grid).width);
    for (const [index, cell] of flowOf(element)
      .filter(({ hidden }) => !hidden)
      .entries()) {
      const aspect = this.aspectOf(cell);
      // Rounded widths can add up to a little more than the row, which must not wrap for that.
      const margin = index % count === count - 1 ? `0 ${-count} 0 0` : 0;
      arranged.set(cell.key, {
        width: length(width),
        height: aspect ? length(Math.round(width * aspect)) : undefined,
        margin,
      });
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
