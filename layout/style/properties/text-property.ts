import { textOf } from "../declarations.ts";
import type { Style } from "../style.ts";
import { lookUp } from "../variables.ts";
import { type Property, property } from "./property.ts";

/** A property that layout only carries, for someone else to read. It is a custom property whose name has no dashes. */
export function textProperty(name: string): Property {
  return property(name, "any text", (style, value) => {
    // An animation works on a copy of the style, which shares this map.
    style.ownVariables = new Map(style.ownVariables).set(name, textOf(value));
  });
}

export function textPropertyOf({ ownVariables, inherited }: Style, name: string, isInherited: boolean) {
  return ownVariables?.get(name) ?? (isInherited ? lookUp(name, inherited.variables) : undefined);
}
