import type { Point, Rect, Size } from "../../layout/shapes.ts";

/** An open pop-up has this `order`, which puts it above all else and out of any layouter's reach. */
export const POP_UP_ORDER = 65536;

/** Moves a box as little as it takes to lie inside an area. If it is too large, its left and top edges do. */
export function moveInside({ x, y, w, h }: Rect, area: Size): Point {
  return { x: Math.max(0, Math.min(x, area.width - w)), y: Math.max(0, Math.min(y, area.height - h)) };
}

/** Where a pop-up opens: as wanted, or ending at `upperLine` if it would otherwise end below the area. */
export function placePopUp(wanted: Rect, upperLine: number, area: Size): Point {
  return moveInside(wanted.y + wanted.h > area.height ? { ...wanted, y: upperLine - wanted.h } : wanted, area);
}
