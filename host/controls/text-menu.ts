import type { Element, GeneratedPart } from "../../layout/index.ts";
import type { MenuItem } from "../interaction/editing.ts";
import type { InputPass } from "../interaction/input-pass.ts";
import { type PartsContext, part } from "./control.ts";
import { valueIn } from "./text-field.ts";

const MENU_Z_INDEX = 950;
const OFF_CLASS = "ui-mi-off";

/** The labels are never translated. An item is off while the field lacks what it `needs`. */
const ITEMS: readonly { readonly item: MenuItem; readonly label: string; readonly needs?: "selection" | "value" }[] = [
  { item: "cut", label: "Cut", needs: "selection" },
  { item: "copy", label: "Copy", needs: "selection" },
  { item: "paste", label: "Paste" },
  { item: "delete", label: "Delete", needs: "selection" },
  { item: "all", label: "Select all", needs: "value" },
];

/** The menu, if it is open on this field. It is no popover: it is painted and clipped with the field. */
export function menuParts(field: Element, { memory: { editing } }: PartsContext): GeneratedPart[] {
  if (editing.menu?.key !== field.key) return [];
  const { start, end } = editing.selectionIn(valueIn(field));
  const has = { selection: start < end, value: valueIn(field) !== "" };
  const items = ITEMS.map(({ item, label, needs }) => ({
    ...part(field, `ui-mi-${item}`, label),
    attributes: { class: `ui-mi-${item} ui-mi ${needs && !has[needs] ? OFF_CLASS : ""}` },
  }));
  const { x, y } = editing.menu.at;
  const inset = {
    left: { pixels: x, percent: 0 },
    top: { pixels: y, percent: 0 },
    right: undefined,
    bottom: undefined,
  };
  return [{ ...part(field, "ui-menu", items), preset: { position: "fixed", zIndex: MENU_Z_INDEX, inset } }];
}

/** Handles a left press while a menu may be open. Gives whether it was inside the menu; any other press closes it. */
export function pressInMenu({ memory: { editing }, tree, input }: InputPass): boolean {
  if (!editing.menu) return false;
  const { key } = editing.menu;
  const menu = tree.withKey(`${key}/ui-menu`);
  if (!menu?.contains(input.x, input.y)) {
    editing.menu = undefined;
    return false;
  }
  const pressed = menu.children.find((child) => child.contains(input.x, input.y) && !child.classes.includes(OFF_CLASS));
  editing.chosen = ITEMS.find(({ item }) => pressed?.key === `${key}/ui-mi-${item}`)?.item;
  return true;
}
