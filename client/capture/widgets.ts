import type { Edges } from "../../layout/shapes.ts";
import { kindOf, type WidgetKind } from "../robot/kinds.ts";
import type { UiNode } from "../robot/ui-tree.ts";
import { type Attributes, survivesAsText, type XmlElement } from "./xml-text.ts";

/** The tag that stands for a captured element. */
interface WidgetTag {
  readonly tag: string;
  /** The class that the tag reports by itself. */
  readonly class: string;
  readonly attributes?: Attributes;
  /** Whether the caption can be written between the tags. */
  readonly takesText?: boolean;
  /** How many of the element's last children the tag makes for itself. */
  readonly builtIn?: number;
  readonly options?: readonly XmlElement[];
  readonly padding?: Edges;
  /** The tag's default `order`, if that is not its place among its siblings. */
  readonly order?: number;
}

/** Gives undefined if the tag would not be listed in `ui.tree` exactly as the element was. */
type TagChooser = (element: UiNode) => WidgetTag | undefined;

export const STAND_IN_PICTURE_FILE = "picture.svg";

const PLAIN: WidgetTag = { tag: "div", class: "TUIElement" };
const BAR_WIDTH = 8;
const LINE_HEIGHT = 20;
const MAX_MADE_UP_LINES = 1000;

const always = (widget: WidgetTag) => (): WidgetTag => widget;
const ifChildless =
  (widget: WidgetTag): TagChooser =>
  (element) =>
    element.children.length === 0 ? widget : undefined;
const input = (type: string, className: string, takesText: boolean): TagChooser =>
  ifChildless({ tag: "input", class: className, attributes: { type }, takesText });

const TAG_CHOOSERS: Partial<Record<WidgetKind, TagChooser>> = {
  checkbox: input("checkbox", "TUICheckBox", true),
  radio: input("radio", "TUIRadioButton", true),
  toggle: always({ tag: "toggle", class: "TUIToggleButton", takesText: true }),
  button: always({ tag: "button", class: "TUIButton", takesText: true }),
  edit: input("text", "TUIEditBox", false),
  label: ifChildless({ tag: "label", class: "TUILabel", takesText: true }),
  image,
  window: always({ tag: "window", class: "TUIWindow", order: 100 }),
  group: always({ tag: "group", class: "TUIGroupBox" }),
  scrollbar: scrollBar,
  scroll: scrollable,
  list: listBox,
  combo: comboBox,
};

/** `inert` is set for a widget that had to be written as a plain box: `ui.tree` lists it alike, but it does not act. */
export function tagFor(element: UiNode): WidgetTag & { readonly inert?: boolean } {
  const choose = element.details?.scroll ? scrollBar : TAG_CHOOSERS[kindOf(element)];
  if (!choose) return PLAIN;
  return choose(element) ?? { ...PLAIN, inert: kindOf(element) !== "label" };
}

function image({ children }: UiNode): WidgetTag {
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
function isBuiltIn(child: UiNode | undefined, name: string, className: string): child is UiNode {
  return child?.name === name && child.class === className && child.enabled && child.caption === "";
}

/** The element's last child, if that is its own scroll bar, and the padding that puts our bar in the same place. */
function ownBar(element: UiNode): { bar: UiNode; padding: Edges } | undefined {
  const bar = element.children.at(-1);
  if (!isBuiltIn(bar, `${element.name}_scroll`, "TUIScrollBar")) return undefined;
  const right = element.x + element.width - bar.x - bar.width;
  const padding = {
    left: right,
    top: bar.y - element.y,
    right,
    bottom: element.y + element.height - bar.y - bar.height,
  };
  const fits = bar.width === BAR_WIDTH && bar.children.length === 0 && Math.min(...Object.values(padding)) >= 0;
  return fits ? { bar, padding } : undefined;
}

function scrollable(element: UiNode): WidgetTag | undefined {
  const own = ownBar(element);
  if (!own) return undefined;
  const { bar, padding } = own;
  let [top, bottom] = [bar.y, bar.y];
  for (const child of element.children) {
    if (child === bar || !child.visible || child.details?.parentClip === false) continue;
    [top, bottom] = [Math.min(top, child.y), Math.max(bottom, child.y + child.height)];
  }
  const overflows = bottom - top > bar.height;
  return overflows === bar.visible ? { tag: "scroll", class: "TUIScrollable", builtIn: 1, padding } : undefined;
}

const option = (text: string): XmlElement => ({ tag: "option", attributes: {}, text, children: [] });

/** No command reads a list's lines, so the list gets as many made-up lines as its bar's range implies. */
function listBox(element: UiNode): WidgetTag | undefined {
  const own = ownBar(element);
  if (!own || element.children.length > 1) return undefined;
  const { bar, padding } = own;
  const fitting = Math.floor(bar.height / LINE_HEIGHT);
  const told = Math.min(Math.round((bar.details?.scroll?.max ?? 0) / LINE_HEIGHT), MAX_MADE_UP_LINES);
  const length = bar.visible ? Math.max(told, fitting + 1) : Math.min(told, fitting);
  const options = Array.from({ length }, (_, index) => option(`Line ${index + 1}`));
  return { tag: "list", class: "TUIListBox", builtIn: 1, padding, options };
}

/** No command reads a combo box's items, except the current one. */
function comboBox({ x, y, width, caption, children }: UiNode): WidgetTag | undefined {
  const [frame] = children;
  const list = frame?.children[0];
  if (!isBuiltIn(frame, "_UIFrame", "TUIFrame") || !isBuiltIn(list, "_ComboBoxPopUp", "TUIListBox")) return undefined;
  const bar = ownBar(list)?.bar;
  const geometry = [frame, list, bar]
    .map((part) => part && [part.x - x, part.y - y, part.width, part.height])
    .join(" ");
  const closed = `0,0,${width},2 1,1,${width - 2},0 ${width - 1 - BAR_WIDTH},1,${BAR_WIDTH},0`;
  const alone = [children, frame.children, list.children].every(({ length }) => length === 1);
  if (geometry !== closed || !alone || frame.visible || !list.visible) return undefined;
  const options = bar?.visible ? [option(survivesAsText(caption) ? caption : "Line 1")] : [];
  return { tag: "select", class: "TUIComboBox", builtIn: 1, options };
}
