import { type Declaration, f32, plainText } from "../layout/index.ts";
import { isJsonNumber, readFixedPoint } from "./numbers.ts";
import { realWriter, type WriteReal } from "./wire/write-words.ts";

export type DialectName = "spec" | "engine";

/** One way in which the real host departs from its document: what the code does, and how the manual says it. */
interface Difference<Behaviour> {
  readonly topic: string;
  readonly spec: readonly [Behaviour, string];
  readonly engine: readonly [Behaviour, string];
}

const difference = <Behaviour>(row: Difference<Behaviour>): Difference<Behaviour> => row;

export const DIFFERENCES = {
  rootFills: difference({
    topic: "A size that the shown class's root element does not set",
    spec: [true, "fills the screen"],
    engine: [false, "fits its content"],
  }),
  importsBeside: difference<"xml" | "lss">({
    topic: "An `@import` in a class's styles",
    spec: ["xml", "is beside the xml path"],
    engine: ["lss", "is beside the lss path"],
  }),
  buttonKind: difference({ topic: "The `kind` of a `<button>` in `tree`", spec: [3, "3"], engine: [0, "0"] }),
  uniqueKeys: difference({
    topic: "The key of a box's own words; a repeated `<each key>`",
    spec: [true, "the box's key and `/0`; an `err`, and `~2`, `~3`… make the keys unique"],
    engine: [false, '`""`; unnoticed'],
  }),
  acceptsNumber: difference<(word: string) => boolean>({
    topic: "A `<num>` that is no JSON number",
    spec: [isJsonNumber, "is a `fail` that names the word"],
    engine: [() => true, "is the number at its front, or 0"],
  }),
  readNumber: difference<(word: string) => number>({
    topic: "Decimals in `<num>` words and in `font.json`",
    spec: [Number, "are read as written"],
    engine: [readFixedPoint, "are cut to 1/65536"],
  }),
  exactWidths: difference({
    topic: "A text's advances",
    spec: [true, "are summed exactly"],
    engine: [false, "are summed in 32 bits, which can cost a pixel"],
  }),
  writeReal: difference<WriteReal>({
    topic: "A `<real>` in a reply",
    spec: [realWriter((magnitude) => Math.round(magnitude * 1000)), "is rounded to the nearest thousandth"],
    engine: [
      realWriter((magnitude) => Math.trunc(f32(f32(magnitude * 1000) + 0.5))),
      "is rounded in 32 bits: `1234567` comes back as `1234567.04`",
    ],
  }),
  errorsAtLastTag: difference({
    topic: "The file and line of an `err`",
    spec: [false, "are where the mistake was written"],
    engine: [true, "are those of the last tag built, except for a template's syntax; a stylesheet has no line"],
  }),
  repeatsMissingCell: difference({
    topic: "A missing atlas cell",
    spec: [false, "is said once"],
    engine: [true, "is said in every frame"],
  }),
  declaredText: difference<(declaration: Declaration) => string>({
    topic: "A `decl` that is a bare number or a literal in a hole",
    spec: [({ written }) => (written.includes("{") ? "" : written), 'is as written; a hole is `""`'],
    engine: [({ constant }) => plainText(constant), 'is rewritten (`2.0` as `2`); a negative number is `""`'],
  }),
  ruleLine: difference<"at" | "listAt">({
    topic: "The line of a `rule` in a selector list",
    spec: ["at", "is its own selector's"],
    engine: ["listAt", "is the list's first"],
  }),
  keepsEveryRoot: difference({
    topic: "`tree`, `box`, `rules` and `hold` describe",
    spec: [false, "the last frame"],
    engine: [true, "the shown class's last frame (`tree`), or the first root ever shown that has the id"],
  }),
  droppedReturns: difference({
    topic: "A CR in a request",
    spec: [/\r$/, "is dropped before the LF"],
    engine: [/\r/g, "is dropped wherever it is"],
  }),
};

type Table = typeof DIFFERENCES;
export type Dialect = { readonly [Name in keyof Table]: Table[Name]["spec"][0] };

export function dialectNamed(name: DialectName): Dialect {
  return Object.fromEntries(Object.entries(DIFFERENCES).map(([key, row]) => [key, row[name][0]])) as Dialect;
}
