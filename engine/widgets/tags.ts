import { COLUMN, type Element, type Extension, PLAIN_TAGS, ROW, type TagSpec } from "../../layout/index.ts";
import { Widget } from "../ui/widget.ts";
import { onlyClips, PROPERTIES } from "../view/properties.ts";
import { attributeOf } from "../view/stated-traits.ts";
import type { TagBehaviour, WidgetVocabulary } from "../view/tag.ts";
import { PushButton } from "./button.ts";
import { ComboBox } from "./combo-box.ts";
import { DEFAULT_SHEET } from "./default-sheet.ts";
import { EditBox } from "./edit-box.ts";
import { ListBox } from "./list-box.ts";
import { GroupBox, Image, Label } from "./passive.ts";
import { ScrollBar } from "./scroll-bar.ts";
import { Scrollable } from "./scrollable.ts";
import { Splitter } from "./splitter.ts";
import { CheckBox, RadioButton, ToggleButton } from "./toggle.ts";
import { WindowWidget } from "./window.ts";

interface Tag extends TagBehaviour {
  readonly spec: TagSpec;
  /** Other behaviours, by the element's `type` attribute. */
  readonly types?: ReadonlyMap<string, TagBehaviour>;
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
  behaviourOf(element) {
    const tag = TAGS.get(element.tag);
    return tag?.types?.get(element.attributes.text("type")) ?? tag ?? plainBehaviourOf(element);
  },
};
