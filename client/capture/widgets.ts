import type { Edges } from "../../layout/shapes.ts";
import { lineHeightOf, USUAL_LINE_HEIGHT } from "../robot/choose.ts";
import { isKind, kindOf, type WidgetKind } from "../robot/kinds.ts";
import type { UiNode } from "../robot/ui-tree.ts";
import { linkedBarOf, scrollOf } from "./scrolling.ts";
import type { CapturedNode } from "./snapshot.ts";
import { survivesAsText, type WrittenAttributes, type WrittenElement } from "./xml-text.ts";

/** The tag that stands for a captured element. */
interface WidgetTag {
  readonly tag: string;
  /** The class that the tag reports by itself. */
  readonly class: string;
  readonly attributes?: WrittenAttributes;
  /** Whether the caption can be written between the tags. */
  readonly takesText?: boolean;
  /** The elements to write inside the tag, if the tag makes some of the element's children for itself. */
  readonly children?: readonly CapturedNode[];
  /** How far those are scrolled up. */
  readonly scrolled?: number;
  /** A menu works out its own geometry, and that of its lines. */
  readonly placesItself?: boolean;
  readonly options?: readonly WrittenElement[];
  readonly padding?: Edges;
  /** The tag's default `order`, if that is not its place among its siblings. */
  readonly order?: number;
}

/** Gives undefined if the tag would not be listed in `ui.tree` exactly as the element was. */
type TagChooser = (element: CapturedNode) => WidgetTag | undefined;

export const STAND_IN_PICTURE_FILE = "picture.svg";

const PLAIN: WidgetTag = { tag: "div", class: "TUIElement" };
const BAR_WIDTH = 8;
const MAX_MADE_UP_LINES = 1000;

const always = (widget: WidgetTag) => (): WidgetTag => widget;
const ifChildless =
  (widget: WidgetTag): TagChooser =>
  (element) =>
    element.children.length === 0 ? widget : undefined;
const input =
  (type: string, className: string, takesText: boolean): TagChooser =>
  (element) =>
    ifChildless({ tag: "input", class: className, attributes: { type, value: element.text }, takesText })(element);

const TAG_CHOOSERS: Partial<Record<WidgetKind, TagChooser>> = {
  checkbox: input("checkbox", "TUICheckBox", true),
  radio: input("radio", "TUIRadioButton", true),
  toggle: always({ tag: "toggle", class: "TUIToggleButton", takesText: true }),
  button,
  edit: input("text", "TUIEditBox", false),
  label: ifChildless({ tag: "label", class: "TUILabel", takesText: true }),
  image,
  window: always({ tag: "window", class: "TUIWindow", order: 100 }),
  group: always({ tag: "group", class: "TUIGroupBox" }),
  scrollbar: scrollBar,
  scroll: scrollable,
  list: listBox,
  combo: comboBox,
  splitter: ifChildless({ tag: "splitter", class: "TUISplitter" }),
  menubar: (bar) => (isWholeMenu(bar) ? { tag: "menubar", class: "TUIMenuBar" } : undefined),
  heading: menuPart,
  menu: menuPart,
  menuitem: menuPart,
  separator: menuPart,
};

/** `inert` is set for a widget that had to be written as a plain box: `ui.tree` lists it alike, but it does not act. */
export function tagFor(element: CapturedNode): WidgetTag & { readonly inert?: boolean } {
  const kind = element.details?.scroll ? "scrollbar" : kindOf(element);
  if (kind === "box" && linkedBarOf(element))
    return (element.children.length > 1 ? scrollable : listBox)(element) ?? PLAIN;
  const choose = TAG_CHOOSERS[kind];
  if (!choose) return PLAIN;
  return choose(element) ?? { ...PLAIN, inert: kindOf(element) !== "label" };
}

/** A tool button leaves the focus where it is. */
function button({ class: className }: UiNode): WidgetTag {
  return {
    tag: "button",
    class: "TUIButton",
    takesText: true,
    attributes: { tabindex: /ToolButton$/i.test(className) && -1 },
  };
}

function image({ children, takesPointer }: CapturedNode): WidgetTag {
  if (takesPointer) return PLAIN;
  return children.length === 0
    ? { tag: "img", class: "TUIImage", attributes: { src: STAND_IN_PICTURE_FILE } }
    : { ...PLAIN, attributes: { "pointer-events": "none" } };
}

function scrollBar({ details, width, height }: UiNode): WidgetTag {
  const { min, max, pageSize, value, step, horizontal = width > height } = details?.scroll ?? {};
  const direction = horizontal === width > height ? {} : { [horizontal ? "horizontal" : "vertical"]: true };
  return {
    tag: "scrollbar",
    class: "TUIScrollBar",
    attributes: { min, max, page: pageSize, value, step, ...direction },
  };
}

/** Whether a child is exactly the one that our own widget would make for itself. */
function isBuiltIn(child: UiNode | undefined, name: string, className: string): boolean {
  return child?.name === name && child.class === className && child.enabled && child.caption === "";
}

/** An element's own scroll bar, with the attributes and the padding that put our bar in the same place. */
function ownBar(element: UiNode): { bar: UiNode; padding: Edges; attributes: WrittenAttributes } | undefined {
  const bar = linkedBarOf(element);
  if (!bar || !isBuiltIn(bar, bar.name, "TUIScrollBar") || bar.children.length > 0 || bar.width < 1) return undefined;
  const right = element.x + element.width - bar.x - bar.width;
  const bottom = element.y + element.height - bar.y - bar.height;
  const padding = { left: right, top: bar.y - element.y, right, bottom };
  const attributes = {
    "bar-id": bar.name === `${element.name}_scroll` ? undefined : bar.name,
    "bar-width": bar.width === BAR_WIDTH ? undefined : bar.width,
    "scroll-top": scrollOf(element) || undefined,
  };
  return Math.min(...Object.values(padding)) >= 0 ? { bar, padding, attributes } : undefined;
}

function scrollable(element: CapturedNode): WidgetTag | undefined {
  const own = ownBar(element);
  if (!own) return undefined;
  const { bar, ...placed } = own;
  const [children, scrolled] = [element.children.slice(0, -1), scrollOf(element)];
  let [top, bottom] = [bar.y, bar.y];
  for (const { y, height, visible, details, presence } of children) {
    if (!visible || details?.parentClip === false || presence?.atFirst === false) continue;
    [top, bottom] = [Math.min(top, y + scrolled), Math.max(bottom, y + scrolled + height)];
  }
  const overflows = bottom - top > bar.height;
  return overflows === bar.visible
    ? { tag: "scroll", class: "TUIScrollable", children, scrolled, ...placed }
    : undefined;
}

const option = (text: string, selected = false): WrittenElement => ({
  tag: "option",
  attributes: { selected },
  text,
  children: [],
});

/** No command reads a list's lines, so the list gets as many made-up lines as its bar's range implies. */
function listBox(element: UiNode): WidgetTag | undefined {
  const own = ownBar(element);
  if (!own || element.children.length > 1) return undefined;
  const { bar, padding } = own;
  const scroll = bar.details?.scroll;
  const lineHeight = scroll ? lineHeightOf(scroll) : USUAL_LINE_HEIGHT;
  const fitting = Math.floor(bar.height / lineHeight);
  const told = Math.min(Math.round((scroll?.max ?? 0) / lineHeight), MAX_MADE_UP_LINES);
  const length = bar.visible ? Math.max(told, fitting + 1) : Math.min(told, fitting);
  const options = Array.from({ length }, (_, index) => option(`Line ${index + 1}`));
  const attributes = { ...own.attributes, "item-height": lineHeight === USUAL_LINE_HEIGHT ? undefined : lineHeight };
  return { tag: "list", class: "TUIListBox", children: [], padding, options, attributes };
}

/** No command reads a combo box's items, so it has those that it was seen to show. */
function comboBox({ x, y, width, caption, children, items = [caption] }: CapturedNode): WidgetTag | undefined {
  const [frame] = children;
  const list = frame?.children[0];
  const isFrame = isBuiltIn(frame, "_UIFrame", "TUIFrame") || isBuiltIn(frame, "_UIFrame", "TUIComboPopup");
  if (!frame || !list || !isFrame || !isBuiltIn(list, "_ComboBoxPopUp", "TUIListBox")) return undefined;
  const bar = ownBar(list)?.bar;
  const geometry = [frame, list, bar]
    .map((part) => part && [part.x - x, part.y - y, part.width, part.height])
    .join(" ");
  const closed = `0,0,${width},2 1,1,${width - 2},0 ${width - 1 - BAR_WIDTH},1,${BAR_WIDTH},0`;
  const alone = [children, frame.children, list.children].every(({ length }) => length === 1);
  if ((geometry !== closed && items.length === 1) || !alone || frame.visible || !list.visible) return undefined;
  const options = items.map((item, at) =>
    survivesAsText(item) ? option(item, item === caption) : option(`Line ${at + 1}`),
  );
  return { tag: "select", class: "TUIComboBox", children: [], options: bar?.visible ? options : [] };
}

/** Whether a bar, a panel or a line holds only what our own would. An open panel has moved to the scene's root. */
function isWholeMenu(node: UiNode): boolean {
  const { children, name } = node;
  if (isKind(node, "menubar")) return children.every((child) => isKind(child, "heading") && isWholeMenu(child));
  if (isKind(node, "menu"))
    return !node.visible && children.every((child) => isKind(child, "menuitem", "separator") && isWholeMenu(child));
  const [panel, other] = children;
  return panel
    ? !other && panel.name === `${name}_Menu` && isKind(panel, "menu") && isWholeMenu(panel)
    : !isKind(node, "heading");
}

function menuPart(node: CapturedNode): WidgetTag | undefined {
  let top = node;
  while (top.parent && isKind(top.parent, "menubar", "heading", "menu", "menuitem")) top = top.parent;
  if (!isKind(top, "menubar", "menu") || !isWholeMenu(top)) return undefined;
  const placesItself = true;
  if (isKind(node, "menu")) return { tag: "menu", class: "TUIPopupMenu", placesItself };
  if (isKind(node, "separator")) return { tag: "separator", class: "TUIMenuSeparator", placesItself };
  const className = isKind(node, "heading") ? "TUIMenuHeading" : "TUIMenuItem";
  const [panel] = node.children;
  if (panel) return { tag: "menu", class: className, children: panel.children, placesItself };
  return { tag: "menuitem", class: className, takesText: true, placesItself };
}
