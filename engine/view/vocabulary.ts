import {
  COLUMN,
  type Element,
  PLAIN_TAGS,
  type Property,
  property,
  ROW,
  type Style,
  tagsOf,
  type Vocabulary,
} from "../../layout/index.ts";
import { Widget } from "../ui/widget.ts";
import { PushButton } from "../widgets/button.ts";
import { ComboBox } from "../widgets/combo-box.ts";
import { EditBox } from "../widgets/edit-box.ts";
import { ListBox } from "../widgets/list-box.ts";
import { GroupBox, Image, Label } from "../widgets/passive.ts";
import { ScrollBar } from "../widgets/scroll-bar.ts";
import { Scrollable } from "../widgets/scrollable.ts";
import { CheckBox, RadioButton, ToggleButton } from "../widgets/toggle.ts";
import { WindowWidget } from "../widgets/window.ts";
import { DEFAULT_SHEET } from "./default-sheet.ts";

/** A style has no field for it, so it is kept among the element's own variables. */
const GRID_ITEM_WIDTH = "--grid-item-width";

const PROPERTIES: readonly Property[] = [
  property("pivot", "two fractions of its size: the point that `left` and `top` place", (style, value, read) => {
    const [x = 0, y = x] = typeof value === "number" ? [value] : value.split(/\s*,\s*|\s+/);
    style.pivotX = typeof x === "number" ? x : Number(x) || read.number(x);
    style.pivotY = typeof y === "number" ? y : Number(y) || read.number(y);
  }),
  {
    ...property("scale", "a number that magnifies its padding and its children", (style, value, read) => {
      const scale = read.factor(value);
      style.zoom = scale > 0 ? scale : 1;
      style.zoomsOwnBox = false;
    }),
    early: "zoom",
  },
  property("grid-item-width", "the width that a grid aims to give each child", (style, value, read) => {
    style.ownVariables = (style.ownVariables ?? new Map()).set(GRID_ITEM_WIDTH, String(read.number(value)));
    style.row = style.wrap = true;
  }),
];

/** 0 unless the element is a resizable grid. */
export function gridItemWidth({ ownVariables }: Style): number {
  return Math.max(0, Number(ownVariables?.get(GRID_ITEM_WIDTH) ?? 0));
}

export const VOCABULARY: Vocabulary = {
  tags: new Map([
    ...PLAIN_TAGS,
    ...tagsOf(ROW, "button toggle input select"),
    ...tagsOf(COLUMN, "group window list scrollbar"),
    ...tagsOf({ kind: "scroll" }, "scroll"),
    ...tagsOf({ kind: "image" }, "img"),
  ]),
  defaultSheet: DEFAULT_SHEET,
  properties: PROPERTIES,
};

type WidgetClass = typeof Widget;

const BY_TAG = new Map<string, WidgetClass>([
  ["button", PushButton],
  ["toggle", ToggleButton],
  ["select", ComboBox],
  ["group", GroupBox],
  ["window", WindowWidget],
  ["list", ListBox],
  ["scrollbar", ScrollBar],
]);

const BY_INPUT_TYPE = new Map<string, WidgetClass>([
  ["checkbox", CheckBox],
  ["radio", RadioButton],
  ["range", ScrollBar],
]);

const BY_KIND = new Map<string, WidgetClass>([
  ["text", Label],
  ["image", Image],
  ["scroll", Scrollable],
]);

export function widgetClassOf({ tag, kind, attributes }: Element): WidgetClass {
  if (tag === "input") return BY_INPUT_TYPE.get(attributes.text("type")) ?? EditBox;
  return BY_TAG.get(tag) ?? BY_KIND.get(kind) ?? Widget;
}
