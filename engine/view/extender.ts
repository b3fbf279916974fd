import type { Element, Extension } from "../../layout/index.ts";
import type { Item } from "../ui/blueprint.ts";
import type { Widget } from "../ui/widget.ts";
import type { Arranger } from "./arranger.ts";
import { attributeOf, valueAttributeOf } from "./stated-traits.ts";
import { strutOf } from "./strut.ts";
import { writtenAttributes } from "./written-attributes.ts";

const NO_ITEMS: readonly Item[] = [];
const HOLDS_OPTIONS = new Set(["list", "select"]);
const TOGGLE_TYPES = new Set(["checkbox", "radio"]);

/** Tells the layout what the engine makes of each element as it is built. It runs for all of them, so it leaves fast. */
export class Extender {
  /** The widgets that something has been laid over, by key. */
  readonly overlaid = new Map<string, Widget>();
  private readonly items = new WeakMap<Element, readonly Item[]>();

  constructor(
    private readonly arranger: Arranger,
    private readonly isProperty: (name: string) => boolean,
    private readonly onItemsChanged: (element: Element) => void,
  ) {}

  itemsOf(element: Element): readonly Item[] {
    return this.items.get(element) ?? NO_ITEMS;
  }

  extend(element: Element, children: () => readonly Element[]): Extension | undefined {
    const written = this.overlaid.size > 0 ? this.overlaid.get(element.key)?.written : undefined;
    const arranged = this.arranger.attributesFor(element);
    const own = this.extensionByTag(element, written?.traits.caption ?? attributeOf(element, "caption"), children);
    const strut = strutOf(element);
    if (!written && !arranged) return strut ? { ...own, parts: [strut] } : own;
    const attributes = { ...own?.attributes, ...(written && writtenAttributes(written, this.isProperty)), ...arranged };
    return { ...own, attributes, parts: [...(strut ? [strut] : []), ...(written?.created ?? [])] };
  }

  /** A caption takes the place of an element's words. Where there are none, the widget draws it for itself. */
  private extensionByTag(
    element: Element,
    caption: string | undefined,
    children: () => readonly Element[],
  ): Extension | undefined {
    const { tag, attributes, template, spec } = element;
    if (HOLDS_OPTIONS.has(tag)) {
      this.keepItems(element, children());
      return { dropsChildren: true };
    }
    if (tag === "window") return { words: "", attributes: { caption: caption ?? element.words } };
    if (tag === "input" && !TOGGLE_TYPES.has(attributes.text("type"))) return { words: "" };
    if (tag === "input" || tag === "toggle") {
      // The widget's own state decides `:checked`, so the template's wish goes by another name.
      const checked = attributes.get("checked") === undefined ? undefined : attributes.flag("checked");
      const words = caption ?? attributeOf(element, "label");
      return { words, attributes: checked === undefined ? undefined : { checked: false, "stated-checked": checked } };
    }
    if (caption === undefined) return undefined;
    const hasWords = spec.kind === "text" || template?.words || (tag === "button" && !template?.children.length);
    return hasWords ? { words: caption } : undefined;
  }

  private keepItems(element: Element, children: readonly Element[]): void {
    const items = children
      .filter(({ tag, attributes }) => tag === "option" && !attributes.hidden)
      .map((option, index) => ({
        text: option.text,
        value: valueAttributeOf(option) ?? index,
        hint: option.attributes.text("title"),
        selected: option.attributes.flag("selected"),
      }));
    const before = this.itemsOf(element);
    if (items.length === before.length && items.every((item, index) => isSameItem(item, before[index]))) return;
    this.items.set(element, items);
    this.onItemsChanged(element);
  }
}

function isSameItem({ text, value, hint, selected }: Item, other: Item | undefined): boolean {
  return text === other?.text && value === other.value && hint === other.hint && selected === other.selected;
}
