import type { Style } from "../style/style.ts";
import type { Element, Measurement } from "../tree/element.ts";
import { f32 } from "../value/numbers.ts";

/** Two lengths that differ by less than this count as equal when boxes shrink. */
export const NEGLIGIBLE = f32(0.01);

export function isInFlow({ style, hidden }: Element): boolean {
  return !hidden && (style.position === "static" || style.position === "relative");
}

/** The minimum wins over the maximum, and its default of 0 stops negative sizes. */
export function limitWidth(width: number, { minWidth, maxWidth }: Style): number {
  return Math.max(maxWidth > 0 ? Math.min(width, maxWidth) : width, minWidth);
}

export function limitHeight(height: number, { minHeight, maxHeight }: Style): number {
  return Math.max(maxHeight > 0 ? Math.min(height, maxHeight) : height, minHeight);
}

/** Adds three numbers in the order given, rounding to 32 bits after each addition. */
export function plus(a: number, b: number, c: number): number {
  return f32(f32(a + b) + c);
}

export function minus(a: number, b: number, c: number): number {
  return f32(f32(a - b) - c);
}

export interface WrappedLine {
  readonly items: Measurement[];
  width: number;
  height: number;
}

/** Breaks a wrapping row into lines. With `startsOccupied` the first line acts as if it began with an empty item. */
export function breakLines(
  items: readonly Measurement[],
  room: number,
  gap: number,
  startsOccupied = false,
): WrappedLine[] {
  const lines: WrappedLine[] = startsOccupied ? [{ items: [], width: 0, height: 0 }] : [];
  for (const item of items) {
    const line = lines.at(-1);
    const width = line ? plus(line.width, gap, item.outerWidth) : 0;
    if (line && width <= room) {
      line.items.push(item);
      line.width = width;
      line.height = Math.max(line.height, item.outerHeight);
    } else lines.push({ items: [item], width: item.outerWidth, height: Math.max(item.outerHeight, 0) });
  }
  return lines;
}
