import { changed, type DialectName, type DialectOf, differ, sideOf } from "../dialect-table.ts";
import { isJsonNumber, readFixedPoint } from "./numbers.ts";
import { realWriter, type WriteReal } from "./write-words.ts";

/** Every way in which the first real host departs from its protocol document, and the newest from the first. */
export const DIFFERENCES = {
  rootFills: differ(
    "A size that the shown class's root element does not set",
    [true, "fills the screen"],
    [false, "fits its content"],
  ),
  importsBeside: differ<"xml" | "lss">(
    "An `@import` in a class's styles",
    ["xml", "is beside the xml path"],
    ["lss", "is beside the lss path"],
  ),
  buttonKind: differ("The `kind` of a `<button>` in `tree`", [3, "is 3"], [0, "is 0"]),
  uniqueKeys: differ(
    "The keys of elements",
    [true, "are unique: a box's words add `/0`, and a repeated `<each key>` gets `~2` and an `err`"],
    [false, 'may repeat, and a box\'s words have `""`'],
  ),
  acceptsNumber: differ<(word: string) => boolean>(
    "A `<num>` that is no JSON number",
    [isJsonNumber, "is a `fail` that names the word"],
    [() => true, "is the number at its front, or 0"],
  ),
  readNumber: differ<(word: string) => number>(
    "Decimals in `<num>` words and in `font.json`",
    [Number, "are read as written"],
    [readFixedPoint, "are cut to 1/65536"],
  ),
  exactWidths: differ(
    "A text's advances",
    [true, "are summed exactly"],
    [false, "are summed in 32 bits, which can cost a pixel"],
  ),
  writeReal: differ<WriteReal>(
    "A `<real>` in a reply",
    [realWriter((magnitude) => Math.round(magnitude * 1000)), "is rounded to the nearest thousandth"],
    [
      realWriter((magnitude) => Math.trunc(Math.fround(Math.fround(magnitude * 1000) + 0.5))),
      "is rounded in 32 bits: `1234567` comes back as `1234567.04`",
    ],
  ),
  errorsAtLastTag: differ(
    "The file and line of an `err`",
    [false, "are where the mistake was written"],
    [true, "are those of the last tag built, except for a template's syntax; a stylesheet has no line"],
  ),
  repeatsMissingCell: differ("A missing atlas cell", [false, "is reported once"], [true, "is reported in every frame"]),
  rewritesDeclarations: differ(
    "A `decl` that is a bare number or a literal in a hole",
    [false, 'is as written; a hole is `""`'],
    [true, 'is rewritten (`2.0` as `2`); a negative number is `""`'],
  ),
  ruleLine: differ<"at" | "listAt">(
    "The line of a `rule` in a selector list",
    ["at", "is its own selector's"],
    ["listAt", "is the list's first"],
  ),
  keepsEveryRoot: differ(
    "`tree`, `box`, `rules` and `hold` describe",
    [false, "the last frame"],
    [true, "the shown class's last frame (`tree`), or the first root ever shown that has the id"],
  ),
  droppedReturns: differ(
    "A CR in a request",
    [/\r$/, "is dropped before the LF"],
    [/\r/g, "is dropped wherever it is"],
  ),
  hasDefaultFont: changed("Without `--font`, text is measured", [false, "at half an em"], [true, "with Noto Sans"]),
  repairsEscapes: changed(
    "A broken `\\u` escape in JSON",
    [false, "is a `fail`; half a surrogate pair is kept"],
    [true, "is U+FFFD"],
  ),
  remembersBadProperties: changed(
    "An unknown property is reported",
    [false, "again after a `load`"],
    [true, "only once"],
  ),
  ringBorders: changed("An even border on a rounded box", [false, "is four `rect`s"], [true, "is one `ring`"]),
  keepsBorderColorWhole: changed(
    "`border: 1px solid rgba(0, 0, 0, 0.5)`",
    [false, "is cut at every space, and gives errors"],
    [true, "works"],
  ),
  editsText: changed(
    "A text field",
    [false, "appends what is typed; a click submits it"],
    [true, "has a [caret, a selection and a menu](#text-fields); every field clips"],
  ),
  reachesOverhangs: changed(
    "What sticks out of its parent",
    [false, "is neither hovered nor pressed"],
    [true, "is both, unless a scroll box clips it"],
  ),
  padRepeat: changed(
    "A held pad direction repeats",
    [{ afterSeconds: 0.42, everySeconds: 0.11, hidesKey: false }, "after 0.42 s, then every 0.11 s"],
    [
      { afterSeconds: 0.4, everySeconds: 0.125, hidesKey: true },
      "after 0.4 s, then every 0.125 s, and hides that arrow key",
    ],
  ),
  keyedText: changed(
    "A text is [translated](#languages)",
    [false, "by its English"],
    [true, "only by the key in `t()`"],
  ),
};

export type Dialect = DialectOf<typeof DIFFERENCES>;

export function dialectNamed(name: DialectName): Dialect {
  return sideOf(DIFFERENCES, name);
}
