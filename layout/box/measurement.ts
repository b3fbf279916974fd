import type { Style } from "../style/style.ts";
import type { TextLine } from "../text/ruler.ts";
import type { Element } from "../tree/element.ts";
import { f32 } from "../value/numbers.ts";

/** What an element measured with one available width. It is never changed, so placing can tell what is new. */
export interface Measurement {
  readonly element: Element;
  readonly available: number;
  /** Its border box. */
  readonly width: number;
  readonly height: number;
  /** The same with its margins. */
  readonly outerWidth: number;
  readonly outerHeight: number;
  /** Its content with padding and border: what a scroll box scrolls over. */
  readonly naturalHeight: number;
  /** How far a column may squeeze it. */
  readonly leastHeight: number;
  /** Of a text. Wrapped lines are drawn as they are; a single line may still be shrunk or cut. */
  readonly lines: readonly TextLine[] | undefined;
  readonly wrapped: boolean;
  /** Of a container: its children in flow, and the others. */
  readonly flow: readonly Measurement[];
  readonly floating: readonly Measurement[];
}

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

/** Sums in 32 bits, in the order given. */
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
