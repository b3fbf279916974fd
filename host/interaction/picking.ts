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
    if (looksInside) for (const child of element.children) visit(child);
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

function pickInside(parent: Element, { input, dialect }: InputPass, qualifies: Qualifies): Element | undefined {
  if (!dialect.reachesOverhangs) return descend(parent, input, qualifies);
  let element = topmostInside(parent, input);
  while (element && element !== parent && !qualifies(element)) element = element.parent;
  return element === parent ? undefined : element;
}

/** The first answer that `search` gives for a child, the topmost first. Popovers are only reached as the scope. */
function fromTop<Found>(parent: Element, search: (child: Element) => Found | undefined): Found | undefined {
  const children = stackingOrder(parent.children);
  for (let index = children.length - 1; index >= 0; index--) {
    const child = children[index] as Element;
    const found = child.style.takesPointer && !isPopover(child) ? search(child) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The newest host looks inside every child but a scroll box, whether or not the child contains the point. */
function topmostInside(parent: Element, point: Point): Element | undefined {
  return fromTop(parent, (child) => {
    if (child.contains(point.x, point.y)) return topmostInside(child, point) ?? child;
    return child.kind === "scroll" ? undefined : topmostInside(child, point);
  });
}

/** The first host goes into the first box that it hits and never comes back, so a plain box over a button blocks it. */
function descend(parent: Element, point: Point, qualifies: Qualifies): Element | undefined {
  return fromTop(parent, (child) => {
    if (child.contains(point.x, point.y))
      return { target: descend(child, point, qualifies) ?? (qualifies(child) ? child : undefined) };
    // Looking through a box with no size makes a fixed panel inside an otherwise empty wrapper usable.
    const target = hasNoArea(child) && child.style.position === "static" && descend(child, point, qualifies);
    return target ? { target } : undefined;
  })?.target;
}
