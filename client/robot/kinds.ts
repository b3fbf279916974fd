/** Only the end of its name tells what a game's own subclass derives from. The first pattern that matches is used. */
const KINDS = [
  ["checkbox", /CheckBox$/i],
  ["radio", /RadioButton$/i],
  ["toggle", /ToggleButton$/i],
  ["button", /Button$/i],
  ["edit", /Edit(Box)?$/i],
  ["label", /Label$/i],
  ["image", /(Image|Hint)$/i],
  ["window", /Window$/i],
  ["group", /GroupBox$/i],
  ["scrollbar", /ScrollBar$/i],
  ["scroll", /Scrollable$/i],
  ["list", /ListBox$/i],
  ["combo", /ComboBox$/i],
  ["menubar", /MenuBar$/i],
  ["heading", /MenuHeading$/i],
  ["menu", /PopupMenu$/i],
  ["menuitem", /MenuItem$/i],
  ["separator", /MenuSeparator$/i],
  ["splitter", /Splitter$/i],
] as const;

/** What sort of widget an element is. A `box` is a plain element, or one whose class says nothing. */
export type WidgetKind = (typeof KINDS)[number][0] | "box";

interface Classed {
  readonly class: string;
}

const kindOfClass = (name: string): WidgetKind => KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? "box";

/** Nearly every element is of one of these classes, which need not be matched again each time. */
const STOCK_KINDS = new Map(
  ["TUIElement", "TUILabel", "TUIButton", "TUIImage"].map((name) => [name, kindOfClass(name)]),
);

export function kindOf(element: Classed): WidgetKind {
  return STOCK_KINDS.get(element.class) ?? kindOfClass(element.class);
}

export function isKind(element: Classed | undefined, ...kinds: WidgetKind[]): boolean {
  return element !== undefined && kinds.includes(kindOf(element));
}

/** Whether a click on the element means something, whatever game it is in. */
export function isControl(element: Classed): boolean {
  return isKind(
    element,
    "checkbox",
    "radio",
    "toggle",
    "button",
    "edit",
    "scrollbar",
    "list",
    "combo",
    "heading",
    "menuitem",
  );
}

/** The engine calls an element with no name `<class>_<n>`, and a name that starts with `_` need not be unique. */
export function isAnonymous({ name, class: className }: Classed & { readonly name: string }): boolean {
  const stem = /^(.+)_\d+$/.exec(name)?.[1];
  return name.startsWith("_") || stem === className || stem?.startsWith("TUI") === true;
}

/** An element's caption as it is drawn: in a menu, `&` marks the next letter as a shortcut. */
export function shownCaption(element: Classed & { readonly caption: string }): string {
  const { caption } = element;
  return caption.includes("&") && isKind(element, "heading", "menuitem") ? caption.replace(/&(.)/g, "$1") : caption;
}
