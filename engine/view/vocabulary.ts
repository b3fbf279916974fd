import { COLUMN, type Element, PLAIN_TAGS, ROW, tagsOf, type Vocabulary } from "../../layout/index.ts";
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
import { onlyClips, PROPERTIES } from "./properties.ts";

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
  ["scroll", Scrollable],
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

export function widgetClassOf({ tag, kind, attributes, style }: Element): WidgetClass {
  if (tag === "input") return BY_INPUT_TYPE.get(attributes.text("type")) ?? EditBox;
  return BY_TAG.get(tag) ?? (kind === "scroll" && onlyClips(style) ? Widget : (BY_KIND.get(kind) ?? Widget));
}
