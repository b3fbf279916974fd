import type { Element } from "../tree/element.ts";
import { f32 } from "../value/numbers.ts";

/** Moves an element and all it holds. The screen's next `update` puts them back. */
export function move(element: Element, dx: number, dy: number): void {
  if (dx === 0 && dy === 0) return;
  shift(element, dx, dy);
  markDisturbed(element.parent);
}

/** Moves what an element holds, as scrolling does. */
export function moveContent(element: Element, dx: number, dy: number): void {
  if (dx === 0 && dy === 0) return;
  for (const child of element.children) shift(child, dx, dy);
  markDisturbed(element);
}

function markDisturbed(element: Element | undefined): void {
  for (let holder = element; holder; holder = holder.parent) disturb(holder);
}

/** Moves an element and all it holds while its parent is being placed, so the parent is not marked as disturbed. */
export function shift(element: Element, dx: number, dy: number): void {
  if (!element.measured) return;
  element.x = f32(element.x + dx);
  element.y = f32(element.y + dy);
  disturb(element);
  for (const child of element.children) shift(child, dx, dy);
}

function disturb(element: Element): void {
  element.inPlace = false;
  element.placings++;
}
