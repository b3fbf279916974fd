import type { Cuts, DrawOp } from "../../render/draw-op.ts";
import { type LineReaders, readAllKnown, readKnown, type WordReader } from "./read-words.ts";

export type * from "../../render/draw-op.ts";

const cuts = (words: WordReader): Cuts => [words.number(), words.number(), words.number(), words.number()];

/** Each object's fields are written in the order of the line's words. */
const DRAW_LINES: LineReaders<DrawOp> = {
  rect: (words) => ({ kind: "rect", ...words.area(), ...words.ink() }),
  round: (words) => ({ kind: "round", ...words.area(), radius: words.number(), ...words.ink() }),
  ring: (words) => ({ kind: "ring", ...words.area(), radius: words.number(), width: words.number(), ...words.ink() }),
  text: (words) => ({
    kind: "text",
    x: words.number(),
    y: words.number(),
    size: words.number(),
    width: words.number(),
    ...words.ink(),
    text: words.text(),
  }),
  image(words) {
    const from = words.word("path or atlas", (word) => word === "path" || word === "atlas");
    return {
      kind: "image",
      source: words.text(),
      cell: from === "atlas" ? words.number() : undefined,
      ...words.area(),
      u0: words.number(),
      v0: words.number(),
      u1: words.number(),
      v1: words.number(),
      ...words.ink(),
    };
  },
  nine: (words) => ({
    kind: "nine",
    source: words.text(),
    slice: words.number(),
    ...words.area(),
    corner: words.number(),
    columns: cuts(words),
    rows: cuts(words),
    ...words.ink(),
  }),
  clip: (words) => ({ kind: "clip", ...words.area() }),
  unclip: () => ({ kind: "unclip" }),
  native: (words) => ({ kind: "native", tag: words.text(), ...words.area() }),
};

/** Nothing for a line of another kind; a `MalformedLine` for a draw line that is miswritten. */
export function readDrawLine(line: string): DrawOp | undefined {
  return readKnown(DRAW_LINES, line);
}

/** The draw lines among a reply's lines. */
export function readDrawLines(lines: readonly string[]): DrawOp[] {
  return readAllKnown(DRAW_LINES, lines);
}
