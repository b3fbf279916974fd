import type { Element, Style } from "../../layout/index.ts";
import { decimal, roundToEven } from "../../protocol/robot/numbers.ts";
import type { Fields } from "../../protocol/robot/write-answers.ts";
import { isFloating } from "../ui/blueprint.ts";
import { gridItemWidth } from "./properties.ts";

const gapOf = ({ style }: Element) => style.gap / style.inherited.zoom;

/** Whether insets on both sides give an element its size along the axis of its children. */
const isStretched = (style: Style) =>
  isFloating(style) &&
  Boolean(style.row ? style.inset.left && style.inset.right : style.inset.top && style.inset.bottom);

export const flowOf = ({ children }: Element) => children.filter(({ tag, style }) => tag !== "" && !isFloating(style));

/** The engine's formula for a resizable grid. The element's padding is already out of `clientWidth`. */
export function gridColumns(grid: Element, clientWidth: number): { count: number; width: number } {
  const count = Math.max(1, roundToEven(clientWidth / gridItemWidth(grid.style)));
  return { count, width: roundToEven((clientWidth - (count - 1) * gapOf(grid)) / count) };
}

/** The Apus layouter that is nearest to how an element arranges its children. */
export function layouterOf(element: Element, clientWidth: number): Fields | undefined {
  const { style } = element;
  const flow = flowOf(element);
  if (flow.length === 0) return undefined;
  const gap = decimal(gapOf(element), 3);
  const along = style.row ? "width" : "height";
  if (style.row && style.wrap) {
    const desiredWidth = gridItemWidth(style);
    const columns = desiredWidth > 0 ? gridColumns(element, clientWidth) : undefined;
    return {
      class: "TGridLayout",
      vertSpace: gap,
      horSpace: gap,
      paddingV: 0,
      paddingH: 0,
      desiredWidth: decimal(desiredWidth, 3),
      center: style.justify === "center",
      allowResize: desiredWidth > 0,
      computedCols: columns?.count,
      computedItemWidth: columns?.width,
    };
  }
  if (flow.some((child) => child.style.grow > 0 || child.style[along].mode === "fill")) {
    return { class: "TFlexboxLayout", vertical: !style.row, spaceBetween: gap };
  }
  return {
    class: "TRowLayout",
    horizontal: style.row,
    resizeToContent: style[along].mode === "auto" && !isStretched(style),
    center: style.alignItems === "center",
    spaceBetween: gap,
  };
}
