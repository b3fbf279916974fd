import { f32, leadingNumber, roundHalfAway } from "../value/numbers.ts";
import { splitOutsideBrackets } from "../value/strings.ts";
import type { Color } from "./color.ts";

export interface GradientStop {
  readonly color: Color;
  /** The stop's position, from 0 to 1. */
  readonly position: number;
}

export interface Gradient {
  readonly horizontal: boolean;
  /** Whether the gradient runs up or to the left. */
  readonly reversed: boolean;
  readonly stops: readonly GradientStop[];
}

const OPENING = "linear-gradient(";
/** A direction's index here is its number of quarter turns clockwise from up. */
const DIRECTIONS = ["to top", "to right", "to bottom", "to left"];
const DOWN = 2;

export function isGradient(text: string): boolean {
  return text.startsWith(OPENING);
}

export function readGradient(text: string, readColor: (text: string) => Color): Gradient {
  const parts = splitOutsideBrackets(text.slice(OPENING.length, -1), ",");
  const stated = quarterTurns(parts[0] ?? "");
  const colors = stated === undefined ? parts : parts.slice(1);
  const stops = colors.map((part, index) => {
    const space = part.lastIndexOf(" ");
    if (space < 0 || !part.endsWith("%"))
      return { color: readColor(part), position: f32(index / Math.max(colors.length - 1, 1)) };
    return { color: readColor(part.slice(0, space)), position: f32(leadingNumber(part.slice(space + 1)) / 100) };
  });
  const turns = stated ?? DOWN;
  return { horizontal: turns % 2 === 1, reversed: turns === 0 || turns === 3, stops };
}

function quarterTurns(part: string): number | undefined {
  if (part.endsWith("deg")) return roundHalfAway(f32(leadingNumber(part) / 90)) & 3;
  return DIRECTIONS.includes(part) ? DIRECTIONS.indexOf(part) : undefined;
}
