import { COLUMN, type Element, type Extension, PLAIN_TAGS, ROW, type TagSpec } from "../../layout/index.ts";
import { Widget } from "../ui/widget.ts";
import { onlyClips, PROPERTIES } from "../view/properties.ts";
import { attributeOf } from "../view/stated-traits.ts";
import type { TagBehaviour, WidgetVocabulary } from "../view/tag.ts";
import { ActionTag } from "./action.ts";
import { PushButton } from "./button.ts";
import { ComboBox } from "./combo-box.ts";
import { DEFAULT_SHEET } from "./default-sheet.ts";
import { EditBox } from "./edit-box.ts";
import { ListBox } from "./list-box.ts";
import { MenuLine, Separator, StrayLine } from "./menus/line.ts";
import { MenuBar, MenuHeading } from "./menus/menu-bar.ts";
import { SubmenuLine } from "./menus/panel.ts";
import { PopUpMenu } from "./menus/pop-up-menu.ts";
import { GroupBox, Image, Label } from "./passive.ts";
import { ScrollBar } from "./scroll-bar.ts";
import { Scrollable } from "./scrollable.ts";
import { Splitter } from "./splitter.ts";
import { StockText } from "./stock-text.ts";
import { CheckBox, RadioButton, ToggleButton } from "./toggle.ts";
import { WindowWidget } from "./window.ts";

interface Tag extends TagBehaviour {
  readonly spec: TagSpec;
  /** Other behaviours, by the element's `type` attribute. */
  readonly types?: ReadonlyMap<string, TagBehaviour>;
  /** Other behaviours, by the tag of the element's parent. */
  readonly inside?: ReadonlyMap<string, TagBehaviour>;
}

const ONE_LINE = "1.25em";
const sized = (width: number, height: number | string) => () => ({ width, height });

/** The `option`s leave the tree, and the widget draws them as its lines. */
const takeOptions = (): Extension => ({ dropsChildren: true });

/** The widget's own state decides `:checked`, so what the template states is passed on under another name. */
function extendToggle(element: Element, caption: string | undefined): Extension {
  const { attributes } = element;
  const words = caption ?? attributeOf(element, "label");
  if (attributes.get("checked") === undefined) return { words };
  return { words, attributes: { checked: false, "stated-checked": attributes.flag("checked") } };
}

/** A menu is placed by its widget, and an action nowhere, so neither takes room in the layout. */
const outOfFlow = (): Extension => ({ attributes: { position: "absolute" } });
const placed = (widget: typeof Widget): TagBehaviour => ({ widget, extend: outOfFlow });

const barSize = ({ attributes }: Element) =>
  attributes.flag("vertical") ? { width: 16, height: 200 } : { width: 200, height: 16 };

const TAGS = new Map<string, Tag>(
  Object.entries({
    button: {
      spec: ROW,
      widget: PushButton,
      squeezesCaption: true,
      extend: ({ template }, words) =>
        words !== undefined && (template?.words || !template?.children.length) ? { words } : undefined,
    },
    toggle: { spec: ROW, widget: ToggleButton, squeezesCaption: true, extend: extendToggle },
    input: {
      spec: ROW,
      widget: EditBox,
      extend: () => ({ words: "" }),
      naturalSize: sized(188, ONE_LINE),
      types: new Map<string, TagBehaviour>([
        ["checkbox", { widget: CheckBox, extend: extendToggle, naturalSize: sized(0, ONE_LINE) }],
        ["radio", { widget: RadioButton, extend: extendToggle, naturalSize: sized(0, ONE_LINE) }],
        ["range", { widget: ScrollBar, extend: () => ({ words: "" }), naturalSize: barSize }],
      ]),
    },
    select: { spec: ROW, widget: ComboBox, extend: takeOptions, naturalSize: sized(170, ONE_LINE) },
    list: { spec: COLUMN, widget: ListBox, extend: takeOptions, naturalSize: sized(200, 120) },
    scrollbar: { spec: COLUMN, widget: ScrollBar, naturalSize: barSize },
    scroll: { spec: { kind: "scroll" }, widget: Scrollable },
    splitter: { spec: COLUMN, widget: Splitter, naturalSize: sized(6, 6) },
    group: { spec: COLUMN, widget: GroupBox },
    img: { spec: { kind: "image" }, widget: Image },
    menubar: { spec: ROW, widget: MenuBar, layouter: { class: "TMenuBarLayout" } },
    menu: {
      spec: COLUMN,
      ...placed(PopUpMenu),
      inside: new Map([
        ["menu", placed(SubmenuLine)],
        ["menubar", placed(MenuHeading)],
      ]),
    },
    menuitem: { spec: ROW, widget: StrayLine, inside: new Map([["menu", { widget: MenuLine }]]) },
    separator: { spec: ROW, widget: StrayLine, inside: new Map([["menu", { widget: Separator }]]) },
    action: { spec: ROW, ...placed(ActionTag) },
    "stock-text": { spec: COLUMN, widget: StockText },
    window: {
      spec: COLUMN,
      widget: WindowWidget,
      extend: ({ words }, caption) => ({ words: "", attributes: { caption: caption ?? words } }),
    },
  } satisfies Record<string, Tag>),
);

const [BOX, LABEL, SCROLL_BOX] = [{ widget: Widget }, { widget: Label }, { widget: Scrollable }];

/** A tag that every engine has is a label or a box, and a box that `overflow` lets scroll is a scrollable. */
function plainBehaviourOf({ kind, style }: Element): TagBehaviour {
  if (kind === "text") return LABEL;
  return kind === "scroll" && !onlyClips(style) ? SCROLL_BOX : BOX;
}

export const VOCABULARY: WidgetVocabulary = {
  tags: new Map([...PLAIN_TAGS, ...Array.from(TAGS, ([name, { spec }]) => [name, spec] as const)]),
  defaultSheet: DEFAULT_SHEET,
  properties: PROPERTIES,
  yieldingTags: ["menubar", "menu", "menuitem", "separator", "action", "splitter"],
  behaviourOf(element) {
    const tag = TAGS.get(element.tag);
    const special = tag?.types?.get(element.attributes.text("type")) ?? tag?.inside?.get(element.parent?.tag ?? "");
    return special ?? tag ?? plainBehaviourOf(element);
  },
};
