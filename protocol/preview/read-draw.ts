import type { Cuts, DrawOp, ProtocolOp } from "../../render/draw-op.ts";
import { type LineReaders, readAllKnown, readKnown, type WordReader } from "./read-words.ts";
import { splitWords } from "./words.ts";

export type * from "../../render/draw-op.ts";

const cuts = (words: WordReader): Cuts => [words.number(), words.number(), words.number(), words.number()];

/** Each object's fields are written in the order of the line's words. */
const DRAW_LINES: LineReaders<ProtocolOp> = {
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

export function isDrawKind(word: string): boolean {
  return Object.hasOwn(DRAW_LINES, word);
}

/** A line of another kind is a foreign operation. A draw line that is miswritten is a `MalformedLine`. */
export function readDrawLine(line: string): DrawOp {
  return readKnown(DRAW_LINES, line) ?? { kind: "foreign", name: splitWords(line, 1)[0] ?? "", line };
}

/** The draw lines among a reply's lines. */
export function readDrawLines(lines: readonly string[]): ProtocolOp[] {
  return readAllKnown(DRAW_LINES, lines);
}
