import type { Element } from "../../layout/index.ts";
import type { Point } from "../../layout/shapes.ts";
import { stackingOrder } from "../../render/draw-list.ts";
import type { InputPass } from "./input-pass.ts";
import { isFocusable, isPopover } from "./tree-index.ts";

type Qualifies = (element: Element) => boolean;

const POINTER_EVENTS = ["pointerdown", "pointermove", "pointerup", "drag", "wheel"];

export const takesPresses: Qualifies = (element) => isFocusable(element) || element.handles("press");
export const takesPointerEvents: Qualifies = (element) => POINTER_EVENTS.some((event) => element.handles(event));
const takesWheel: Qualifies = (element) => element.handles("wheel");

const hasNoArea = ({ w, h }: Element): boolean => w <= 0 || h <= 0;
const isHittable = (element: Element, { x, y }: Point): boolean => element.style.takesPointer && element.contains(x, y);

/** Hover is purely geometric, so overlapping siblings are all hovered. */
export function hoveredKeys({ tree, input, dialect }: InputPass): string[] {
  const keys: string[] = [];
  const visit = (element: Element): void => {
    const hovered = element.contains(input.x, input.y);
    if (hovered && element.parent && element.tag !== "") keys.push(element.key);
    const looksInside = hovered || (dialect.reachesOverhangs ? element.kind !== "scroll" : hasNoArea(element));
    if (looksInside) for (const child of tree.childrenNear(element, input)) visit(child);
  };
  visit(tree.scope);
  return keys;
}

/** The element that takes input at the pointer: the nearest that qualifies, from the topmost box outwards. */
export function pick(pass: InputPass, qualifies: Qualifies): Element | undefined {
  const { scope } = pass.tree;
  if (!isHittable(scope, pass.input)) return undefined;
  return pickInside(scope, pass, qualifies) ?? (qualifies(scope) ? scope : undefined);
}

/** Whether an `on-wheel` element inside a scroll box keeps the wheel from it. `offset` is how far the box was scrolled. */
export function hasWheelTaker(box: Element, offset: number, pass: InputPass): boolean {
  const { x, y } = pass.input;
  // The newest host tests the box itself with the pointer moved down by the offset, and so misses takers low in the box.
  if (pass.dialect.reachesOverhangs && !isHittable(box, { x, y: Math.fround(y + offset) })) return false;
  return pickInside(box, pass, takesWheel) !== undefined;
}

function pickInside(parent: Element, pass: InputPass, qualifies: Qualifies): Element | undefined {
  if (!pass.dialect.reachesOverhangs) return descend(parent, pass, qualifies);
  let element = topmostInside(parent, pass);
  while (element && element !== parent && !qualifies(element)) element = element.parent;
  return element === parent ? undefined : element;
}

/** The children that the pointer may be on, the topmost first. A popover is only reached as the scope. */
function candidates(parent: Element, { tree, input }: InputPass): Element[] {
  const children = stackingOrder(tree.childrenNear(parent, input));
  return children.filter((child) => child.style.takesPointer && !isPopover(child)).reverse();
}

/** The newest host looks inside every child but a scroll box, whether or not the child contains the pointer. */
function topmostInside(parent: Element, pass: InputPass): Element | undefined {
  for (const child of candidates(parent, pass)) {
    if (isHittable(child, pass.input)) return topmostInside(child, pass) ?? child;
    const found = child.kind !== "scroll" && child.children.length > 0 && topmostInside(child, pass);
    if (found) return found;
  }
  return undefined;
}

/** The first host goes into the first box that it hits and never comes back, so a plain box over a button blocks it. */
function descend(parent: Element, pass: InputPass, qualifies: Qualifies): Element | undefined {
  for (const child of candidates(parent, pass)) {
    if (isHittable(child, pass.input)) return descend(child, pass, qualifies) ?? (qualifies(child) ? child : undefined);
    // Looking through a box with no size makes a fixed panel inside an otherwise empty wrapper usable.
    const found = hasNoArea(child) && child.style.position === "static" && descend(child, pass, qualifies);
    if (found) return found;
  }
  return undefined;
}
