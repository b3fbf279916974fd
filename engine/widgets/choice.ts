import type { Blueprint, Item } from "../ui/blueprint.ts";

/** The index that a list's or a combo box's template chooses, by `value` or a `selected` option; -1 for none. */
export function statedChoice(blueprint: Blueprint, items: readonly Item[]): number {
  const value = blueprint.attribute("value");
  return items.findIndex((item) => (value === undefined ? item.selected : String(item.value) === value));
}
