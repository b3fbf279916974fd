import { BEHAVIOUR_PROPERTIES } from "./behaviour.ts";
import { BOX_PROPERTIES } from "./box.ts";
import { FLEX_PROPERTIES } from "./flex.ts";
import { PAINT_PROPERTIES } from "./paint.ts";
import type { Property } from "./property.ts";
import { TEXT_PROPERTIES } from "./text.ts";

export const PROPERTY_FAMILIES = {
  "Size and spacing": BOX_PROPERTIES,
  "Flow and position": FLEX_PROPERTIES,
  Text: TEXT_PROPERTIES,
  Paint: PAINT_PROPERTIES,
  Behaviour: BEHAVIOUR_PROPERTIES,
};

export type PropertyTable = ReadonlyMap<string, Property>;

/**
 * Indexes the standard properties by each of their names. An engine's own are added, and replace those of the same
 * name.
 */
export function propertyTable(extra: readonly Property[] = []): PropertyTable {
  const all = [...Object.values(PROPERTY_FAMILIES).flat(), ...extra];
  return new Map(all.flatMap((property) => property.names.map((name) => [name, property] as const)));
}

const KNOWN_BUT_NOT_DRAWN = new Set(["font-weight", "font-family", "font-style", "cursor", "text-decoration"]);

export function unknownPropertyMessage(name: string): string {
  return `${name}: ${KNOWN_BUT_NOT_DRAWN.has(name) ? "this renderer does not draw it" : "there is no such property"}`;
}
