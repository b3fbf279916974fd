import type { Edges } from "../../layout/shapes.ts";

import { heightOf, widthOf } from "../../layout/shapes.ts";

/** The UI's coordinates, or real pixels of the window's inside. */
export type Space = "canvas" | "client";

export function edgesText({ left, top, right, bottom }: Edges): string {
  return `${left},${top},${right},${bottom}`;
}

export function areaText(rect: Edges): string {
  return `${rect.left},${rect.top},${widthOf(rect)},${heightOf(rect)}`;
}
