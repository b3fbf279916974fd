import type { AttributeValues, Element } from "../../layout/index.ts";
import type { Size } from "../../layout/shapes.ts";
import { isFloating } from "../ui/blueprint.ts";
import type { Widget } from "../ui/widget.ts";
import { sizeOf } from "../ui/widget-geometry.ts";
import { ANCHOR_BASE } from "./properties.ts";

/**
 * An element that states its `anchors` moves from the rectangle that it has at the window's size in `app.json`. The
 * layout moves it; this tells the layout what size its parent has in such a window.
 */
export class AnchorBases {
  /** By the parent's key. */
  readonly #bases = new Map<string, Size>();
  readonly #unmeasured = new Set<Widget>();

  /** Looks at whether a widget that has changed now states its anchors. */
  review(widget: Widget, { key, style, parent }: Element): void {
    if (widget.isRemoved) this.#bases.delete(key);
    else if (style.anchors && widget.parent && parent && !this.#bases.has(parent.key))
      this.#unmeasured.add(widget.parent);
  }

  attributesFor({ key }: Element): AttributeValues | undefined {
    const base = this.#bases.size > 0 ? this.#bases.get(key) : undefined;
    return base && { [ANCHOR_BASE]: `${base.width.toFixed(4)},${base.height.toFixed(4)}` };
  }

  /** Call this once the layout has settled. It returns the elements whose attributes are now different. */
  measure(): Element[] {
    const holders = [...this.#unmeasured].filter(({ isRemoved }) => !isRemoved);
    this.#unmeasured.clear();
    return holders.flatMap((holder) => {
      const { element } = holder.blueprint;
      if (!element) return [];
      const [size, growth, scale] = [sizeOf(holder), growthOf(holder, element), holder.outerScale];
      this.#bases.set(element.key, {
        width: size.width - growth.width / scale,
        height: size.height - growth.height / scale,
      });
      return element;
    });
  }
}

/** How many pixels larger a box is now than in the window of `app.json`. It may first be built after a resize. */
function growthOf(widget: Widget, { style, w, h }: Element): Size {
  const { parent, window, traits } = widget;
  const base = style.anchorBase ?? (parent ? undefined : window.firstCanvas);
  if (base) return { width: w - base.width, height: h - base.height };
  const holder = parent?.blueprint.element;
  if (!holder || (style.anchors && !holder.style.anchorBase)) return { width: 0, height: 0 };
  const { left, top, right, bottom } = traits.anchors;
  const shareInFlow = (side: "width" | "height") => {
    const isAlong = holder.style.row === (side === "width");
    const follows = isAlong ? style.grow > 0 : (style.alignSelf ?? holder.style.alignItems) === "stretch";
    return isFloating(style) ? 0 : follows || style[side].mode === "fill" ? 1 : style[side].percent / 100;
  };
  const { width, height } = growthOf(parent, holder);
  return {
    width: width * (shareInFlow("width") || right - left),
    height: height * (shareInFlow("height") || bottom - top),
  };
}
