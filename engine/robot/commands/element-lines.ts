import { decimal } from "../../../protocol/robot/numbers.ts";
import { type Fields, fieldLines } from "../../../protocol/robot/write-answers.ts";
import { edgesText } from "../../surface/geometry.ts";
import type { Widget } from "../../ui/widget.ts";
import { clientSizeOf, globalRect, positionOf, sizeOf } from "../../ui/widget-geometry.ts";
import { ScrollBar } from "../../widgets/scroll-bar.ts";

/** Formats a number as the real engine does, which holds it in 32 bits. */
const single = (value: number, places: number) => decimal(Math.fround(value), places);
const list = (places: number, ...values: number[]) => values.map((value) => single(value, places)).join(",");

/** The answer to `ui.element`. */
export function elementLines(widget: Widget, indent = ""): string[] {
  const { traits, blueprint } = widget;
  const { dialect } = widget.services;
  const { anchors, pivot, visible, enabled, parentClip, clipChildren } = traits;
  const [position, size, clientSize] = [positionOf(widget), sizeOf(widget), clientSizeOf(widget)];
  const layouter = blueprint.layouter(clientSize.width);
  const own: Fields = {
    name: widget.name,
    class: widget.className,
    position: list(1, position.x, position.y),
    size: list(1, size.width, size.height),
    clientSize: list(1, clientSize.width, clientSize.height),
    anchors: list(2, anchors.left, anchors.top, anchors.right, anchors.bottom),
    pivot: list(1, pivot.x, pivot.y),
    scale: single(traits.scale, 2),
    globalRect: edgesText(globalRect(widget)),
    visible,
    visibleInternal: visible,
    visibleEffective: widget.isVisible,
    enabled,
    enabledInternal: enabled,
    enabledEffective: widget.isEnabled,
    ...(dialect.negatesClipFields
      ? { noParentClip: !parentClip, dontClipChildren: !clipChildren }
      : { parentClip, clipChildren }),
    order: traits.order,
    caption: traits.caption,
    hint: traits.hint,
    styleInfo: traits.styleInfo,
    color: colorOf(widget),
    font: dialect.printsFont ? single(blueprint.fontSize, 2) : undefined,
    ...(widget instanceof ScrollBar && scrollFields(widget)),
  };
  const relations = {
    parent: widget.parent?.name ?? "(none)",
    childCount: widget.children.length,
    focused: widget.isFocused,
    underMouse: widget.isHovered,
  };
  return [
    ...fieldLines(own, indent),
    ...(layouter ? [`${indent}layout:`, ...fieldLines(layouter, `${indent}  `)] : []),
    ...fieldLines(relations, indent),
  ];
}

/** A widget's own colour, or else its nearest ancestor's. */
function colorOf({ traits, parent }: Widget): string {
  return traits.color || (parent ? colorOf(parent) : "");
}

function scrollFields({ range, horizontal, slider }: ScrollBar): Fields {
  return {
    scrollMin: single(range.limits.min, 2),
    scrollMax: single(range.limits.max, 2),
    scrollPageSize: single(range.limits.page, 2),
    scrollValue: single(range.value, 2),
    scrollStep: single(range.limits.step, 2),
    scrollHorizontal: horizontal,
    scrollSlider: `${single(slider.start, 3)}..${single(slider.end, 3)}`,
  };
}
