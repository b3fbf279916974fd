import { isKind } from "../robot/kinds.ts";
import type { SceneInfo } from "../robot/read-state.ts";
import type { UiNode } from "../robot/ui-tree.ts";
import type { CapturedNode } from "./snapshot.ts";
import { tagFor } from "./widgets.ts";
import { survivesAsText, type WrittenAttributes, type WrittenElement, writeXml } from "./xml-text.ts";

interface Template {
  readonly xml: string;
  /** The widgets that are written as plain boxes. */
  readonly inert: readonly UiNode[];
}

const USUAL_FONT_SIZE = "16";

/** A scene's elements as a template, each placed absolutely in its parent. */
export function writeTemplate(root: CapturedNode, { zOrder, fullscreen }: SceneInfo): Template {
  const inert: UiNode[] = [];

  function convert(element: CapturedNode, parent: CapturedNode, index: number, scrolled = 0): WrittenElement {
    const widget = tagFor(element);
    if (widget.inert) inert.push(element);
    const inner = widget.children ?? element.children;
    const children = [
      ...(widget.options ?? []),
      ...inner.map((child, at) => convert(child, element, at, widget.scrolled)),
    ];
    const asText = widget.takesText && children.length === 0 && survivesAsText(element.caption);
    const { top = 0, right = 0, bottom = 0, left = 0 } = widget.padding ?? {};
    const attributes = {
      id: element.name,
      "engine-class": element.class === widget.class ? undefined : element.class,
      ...widget.attributes,
      caption: asText ? undefined : element.caption || undefined,
      ...(widget.placesItself ? {} : placement({ ...element, y: element.y + scrolled }, parent)),
      padding: top || right || bottom || left ? `${top} ${right} ${bottom} ${left}` : undefined,
      hidden: !element.visible && !isKind(element, "menu"),
      disabled: !element.enabled,
      ...(widget.placesItself
        ? { title: element.details?.hint || undefined }
        : traits(element, parent, widget.order ?? index + 1)),
      ...(element.takesPointer === false && { "pointer-events": "none" }),
    };
    const written = { tag: widget.tag, attributes, text: asText ? element.caption : undefined, children };
    const { presence } = element;
    return presence
      ? { tag: "if", attributes: { test: { variable: presence.variable } }, children: [written] }
      : written;
  }

  const attributes = {
    class: fullscreen ? "fullscreen" : "windowed",
    "engine-class": root.class === "TUIElement" ? undefined : root.class,
    caption: root.caption || undefined,
    ...traits(root, undefined, zOrder),
  };
  const children = root.children.map((child, index) => convert(child, root, index));
  return { xml: writeXml({ tag: "div", attributes, children }), inert };
}

/** An edge that is anchored to its parent's far side is placed from there, so that it still follows a resize. Fractions are stated as they are. */
function placement({ x, y, width, height, details }: UiNode, parent: UiNode): WrittenAttributes {
  const { anchors } = details ?? {};
  const shares = anchors && [anchors.left, anchors.top, anchors.right, anchors.bottom];
  if (shares?.some((share) => !Number.isInteger(share)) && Math.min(width, height) >= 0) {
    return { left: x - parent.x, top: y - parent.y, width, height, anchors: shares.join() };
  }
  const [left, right, across] = axis(x - parent.x, width, parent.width, anchors?.left, anchors?.right);
  const [top, bottom, down] = axis(y - parent.y, height, parent.height, anchors?.top, anchors?.bottom);
  return { left, top, right, bottom, width: across, height: down };
}

/** The near inset, the far inset and the size on one axis. Two of the three are stated. */
function axis(start: number, size: number, room: number, nearAnchor = 0, farAnchor = 0): WrittenAttributes[string][] {
  const far = room - start - size;
  // Only two insets can give a size below 0.
  if (size < 0 || (nearAnchor === 0 && farAnchor === 1)) return [start, far, "auto"];
  return nearAnchor === 1 && farAnchor === 1 ? [undefined, far, size] : [start, undefined, size];
}

/** The attributes that only `ui.element` reports. Colour and font size are inherited, so only a change is stated. */
function traits({ details }: UiNode, parent: UiNode | undefined, usualOrder: number): WrittenAttributes {
  if (!details) return {};
  const [, alpha = "", rgb] = /^\$([\da-f]{2})?([\da-f]{6})$/i.exec(details.color) ?? [];
  const ownColor = rgb !== undefined && details.color !== parent?.details?.color;
  const ownFont = details.font !== (parent?.details?.font ?? USUAL_FONT_SIZE);
  return {
    title: details.hint || undefined,
    order: details.order === usualOrder ? undefined : details.order,
    "parent-clip": details.parentClip ? undefined : "false",
    "clip-children": details.clipChildren ? undefined : "false",
    color: ownColor && `#${rgb}${alpha.replace(/ff/i, "")}`.toLowerCase(),
    "font-size": ownFont && (Number(details.font) || undefined),
  };
}
