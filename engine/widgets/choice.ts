import type { Blueprint, Item } from "../ui/blueprint.ts";

/** The line that a list's or a combo box's template chooses: by `value`, by its text, or as `selected`. -1 for none. */
export function statedChoice(blueprint: Blueprint, items: readonly Item[]): number {
  const value = blueprint.attribute("value");
  if (value === undefined) return items.findIndex((item) => item.selected);
  const byValue = items.findIndex((item) => String(item.value) === value);
  return byValue < 0 ? items.findIndex((item) => item.text === value) : byValue;
}
