import type { Element } from "../../layout/index.ts";
import type { Point } from "../../layout/shapes.ts";
import { stackingOrder } from "../../render/draw-list.ts";
import { isFocusable, isPopover } from "./tree-index.ts";

type Qualifies = (element: Element) => boolean;

const POINTER_EVENTS = ["pointerdown", "pointermove", "pointerup", "drag", "wheel"];

export const takesPresses: Qualifies = (element) => isFocusable(element) || element.handles("press");
export const takesPointerEvents: Qualifies = (element) => POINTER_EVENTS.some((event) => element.handles(event));
export const takesWheel: Qualifies = (element) => element.handles("wheel");

const hasNoArea = ({ w, h }: Element): boolean => w <= 0 || h <= 0;
const isHittable = (element: Element, { x, y }: Point): boolean => element.style.takesPointer && element.contains(x, y);

/** Hover is purely geometric: overlapping siblings are all hovered, but not what sticks out of a parent with a size. */
export function hoveredKeys(scope: Element, { x, y }: Point): string[] {
  const keys: string[] = [];
  const visit = (element: Element): void => {
    const hovered = element.contains(x, y);
    if (hovered && element.parent && element.tag !== "") keys.push(element.key);
    if (hovered || hasNoArea(element)) for (const child of element.children) visit(child);
  };
  visit(scope);
  return keys;
}

/** The deepest qualifying element on the path of topmost boxes under the point. */
export function pick(scope: Element, point: Point, qualifies: Qualifies): Element | undefined {
  if (!isHittable(scope, point)) return undefined;
  return pickInside(scope, point, qualifies) ?? (qualifies(scope) ? scope : undefined);
}

/** The search never comes back from the first box that it hits, so a plain box painted over a button blocks it. */
export function pickInside(parent: Element, point: Point, qualifies: Qualifies): Element | undefined {
  const children = stackingOrder(parent.children);
  for (let index = children.length - 1; index >= 0; index--) {
    const child = children[index] as Element;
    if (isHittable(child, point)) {
      if (!isPopover(child)) return pick(child, point, qualifies);
    } else if (hasNoArea(child) && child.style.position === "static" && child.style.takesPointer && !isPopover(child)) {
      // This is what makes a fixed panel inside an otherwise empty wrapper usable.
      const found = pickInside(child, point, qualifies);
      if (found) return found;
    }
  }
  return undefined;
}
