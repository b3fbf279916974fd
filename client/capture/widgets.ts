import type { Edges } from "../../layout/shapes.ts";
import type { CapturedElement } from "./snapshot.ts";
import { type Attributes, survivesAsWords, type XmlElement } from "./xml-text.ts";

/** The tag that stands for a captured element. */
interface Mirror {
  readonly tag: string;
  /** The class that the tag reports by itself. */
  readonly class: string;
  readonly attributes?: Attributes;
  /** Whether its caption can be written as its words. */
  readonly takesWords?: boolean;
  /** How many of the element's last children the tag makes for itself. */
  readonly builtIn?: number;
  readonly options?: readonly XmlElement[];
  readonly padding?: Edges;
  /** The `order` it has by itself, if that is not its place among its siblings. */
  readonly order?: number;
}

/** Gives nothing if the tag would not list in `ui.tree` just as the element did. */
type Mirroring = (element: CapturedElement) => Mirror | undefined;

export const STAND_IN_PICTURE_FILE = "picture.svg";

const PLAIN: Mirror = { tag: "div", class: "TUIElement" };
const BAR_WIDTH = 8;
const LINE_HEIGHT = 20;
const MAX_MADE_UP_LINES = 1000;

const always = (mirror: Mirror) => (): Mirror => mirror;
const ifChildless =
  (mirror: Mirror): Mirroring =>
  (element) =>
    element.children.length === 0 ? mirror : undefined;
const input = (type: string, className: string, takesWords: boolean): Mirroring =>
  ifChildless({ tag: "input", class: className, attributes: { type }, takesWords });

/** By the end of the class's name, which is all that tells what a game's own subclass is. The first match counts. */
const MIRRORINGS: readonly [RegExp, Mirroring][] = [
  [/CheckBox$/i, input("checkbox", "TUICheckBox", true)],
  [/RadioButton$/i, input("radio", "TUIRadioButton", true)],
  [/ToggleButton$/i, always({ tag: "toggle", class: "TUIToggleButton", takesWords: true })],
  [/Button$/i, always({ tag: "button", class: "TUIButton", takesWords: true })],
  [/Edit(Box)?$/i, input("text", "TUIEditBox", false)],
  [/Label$/i, ifChildless({ tag: "label", class: "TUILabel", takesWords: true })],
  [/(Image|Hint)$/i, image],
  [/Window$/i, always({ tag: "window", class: "TUIWindow", order: 100 })],
  [/GroupBox$/i, always({ tag: "group", class: "TUIGroupBox" })],
  [/ScrollBar$/i, scrollBar],
  [/Scrollable$/i, scrollable],
  [/ListBox$/i, listBox],
  [/ComboBox$/i, comboBox],
];

/** `inert` is set for a widget that had to be written as a plain box: it lists the same, but does not act. */
export function mirrorOf(element: CapturedElement): Mirror & { readonly inert?: boolean } {
  const mirroring = element.details?.scroll ? scrollBar : MIRRORINGS.find(([name]) => name.test(element.class))?.[1];
  if (!mirroring) return PLAIN;
  return mirroring(element) ?? { ...PLAIN, inert: !/Label$/i.test(element.class) };
}

function image({ children }: CapturedElement): Mirror {
  return children.length === 0
    ? { tag: "img", class: "TUIImage", attributes: { src: STAND_IN_PICTURE_FILE } }
    : { ...PLAIN, attributes: { "pointer-events": "none" } };
}

function scrollBar({ details, width, height }: CapturedElement): Mirror {
  const { min, max, pageSize, value, step, horizontal = width > height } = details?.scroll ?? {};
  const direction = horizontal === width > height ? {} : { [horizontal ? "horizontal" : "vertical"]: true };
  return {
    tag: "scrollbar",
    class: "TUIScrollBar",
    attributes: { min, max, page: pageSize, value, step, ...direction },
  };
}

/** Whether a child is a built-in one as we would make it, given its name and class. */
function isPart(child: CapturedElement | undefined, name: string, className: string): child is CapturedElement {
  return child?.name === name && child.class === className && child.enabled && child.caption === "";
}

/** The element's last child, if that is its own scroll bar; and the padding that would put ours in the same place. */
function ownBar(element: CapturedElement): { bar: CapturedElement; padding: Edges } | undefined {
  const bar = element.children.at(-1);
  if (!isPart(bar, `${element.name}_scroll`, "TUIScrollBar")) return undefined;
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

function scrollable(element: CapturedElement): Mirror | undefined {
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

const option = (words: string): XmlElement => ({ tag: "option", attributes: {}, words, children: [] });

/** No command reads a list's lines, so it gets as many made-up ones as its bar's range tells of. */
function listBox(element: CapturedElement): Mirror | undefined {
  const own = ownBar(element);
  if (!own || element.children.length > 1) return undefined;
  const { bar, padding } = own;
  const fitting = Math.floor(bar.height / LINE_HEIGHT);
  const told = Math.min(Math.round((bar.details?.scroll?.max ?? 0) / LINE_HEIGHT), MAX_MADE_UP_LINES);
  const length = bar.visible ? Math.max(told, fitting + 1) : Math.min(told, fitting);
  const options = Array.from({ length }, (_, index) => option(`Line ${index + 1}`));
  return { tag: "list", class: "TUIListBox", builtIn: 1, padding, options };
}

/** Only the current item can be read. */
function comboBox({ x, y, width, caption, children }: CapturedElement): Mirror | undefined {
  const [frame] = children;
  const list = frame?.children[0];
  if (!isPart(frame, "_UIFrame", "TUIFrame") || !isPart(list, "_ComboBoxPopUp", "TUIListBox")) return undefined;
  const bar = ownBar(list)?.bar;
  const geometry = [frame, list, bar]
    .map((part) => part && [part.x - x, part.y - y, part.width, part.height])
    .join(" ");
  const closed = `0,0,${width},2 1,1,${width - 2},0 ${width - 1 - BAR_WIDTH},1,${BAR_WIDTH},0`;
  const alone = [children, frame.children, list.children].every(({ length }) => length === 1);
  if (geometry !== closed || !alone || frame.visible || !list.visible) return undefined;
  const options = bar?.visible ? [option(survivesAsWords(caption) ? caption : "Line 1")] : [];
  return { tag: "select", class: "TUIComboBox", builtIn: 1, options };
}
