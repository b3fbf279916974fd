import { spaceSeparated } from "../../value/strings.ts";
import { type StyleValue, textOf } from "../declarations.ts";
import { type Align, type Justify, type Length, SIDE_NAMES, type Style } from "../style.ts";
import type { ValueReader } from "../value-reader.ts";
import { fieldProperty, oneOf, outer, type Property, property } from "./property.ts";

interface Placement {
  readonly align: Align;
  readonly justify: Justify;
  readonly text: Style["textAlign"];
}

const AT_START: Placement = { align: "start", justify: "start", text: "left" };
const AT_END: Placement = { align: "end", justify: "end", text: "right" };
const SPREAD: Placement = { align: "stretch", justify: "space-between", text: "right" };
const PLACEMENTS = new Map<string, Placement>([
  ["center", { align: "center", justify: "center", text: "center" }],
  ["end", AT_END],
  ["right", AT_END],
  ["stretch", SPREAD],
  ["between", SPREAD],
  ["around", { align: "start", justify: "space-around", text: "right" }],
  ["evenly", { align: "start", justify: "space-evenly", text: "right" }],
]);

/** ludic has one vocabulary for all alignments, so each property accepts the others' words. */
export function placement(value: StyleValue, read: ValueReader): Placement {
  const known = PLACEMENTS.get(textOf(value).replace(/^(space-)?(flex-)?/, ""));
  if (!known) read.word(value, ["start", "left", "flex-start"]);
  return known ?? AT_START;
}

const ALIGNMENTS = "`start`, `center`, `end` or `stretch`";
const NOT_WRAPPING: readonly StyleValue[] = ["nowrap", "false", "", 0];
const SCROLLING: readonly StyleValue[] = ["auto", "scroll", "hidden"];

export const FLEX_PROPERTIES: readonly Property[] = [
  fieldProperty("display", "`none` hides; anything else shows", "displayed", (value) => value !== "none"),
  fieldProperty(
    "flex-direction dir",
    "`row` or `column`",
    "row",
    (value, read) => read.word(value, ["column", "row"]) === "row",
  ),
  fieldProperty(
    "flex-wrap wrap",
    "`wrap` or `nowrap`; only rows wrap",
    "wrap",
    (value) => !NOT_WRAPPING.includes(value),
  ),
  fieldProperty("align-items align", ALIGNMENTS, "alignItems", (value, read) => placement(value, read).align),
  fieldProperty("align-self self", ALIGNMENTS, "alignSelf", (value, read) => placement(value, read).align),
  fieldProperty(
    "justify-content justify",
    "`start`, `center`, `end`, `space-between`, `space-around` or `space-evenly`",
    "justify",
    (value, read) => placement(value, read).justify,
  ),
  fieldProperty("flex-grow grow", "a number", "grow", (value, read) => read.number(value)),
  fieldProperty("flex-shrink shrink", "a number", "shrink", (value, read) => Math.max(read.number(value), 0)),
  property("flex", "`none`, or the grow and then the shrink; it sets no basis", (style, value, read) => {
    const words = typeof value === "number" ? [value] : spaceSeparated(value === "none" ? "0 0" : value);
    const [grow = 0, shrink = ""] = words;
    style.grow = read.number(grow);
    if (/^\d/.test(textOf(shrink))) style.shrink = read.number(shrink);
  }),
  fieldProperty("order", "a whole number", "order", (value, read) => Math.trunc(read.number(value))),
  fieldProperty("z-index", "a whole number", "zIndex", (value, read) =>
    value === "auto" ? 0 : Math.trunc(read.number(value)),
  ),
  fieldProperty(
    "position",
    "`static`, `relative`, `absolute` or `fixed`",
    "position",
    oneOf("static", "relative", "absolute", "fixed"),
  ),
  ...outer([
    ...SIDE_NAMES.map((side) =>
      property(side, "a length, a percentage or `auto`", (style, value, read) => {
        style.inset = { ...style.inset, [side]: read.inset(value) };
      }),
    ),
    property("inset", "one to four lengths", (style, value, read) => {
      const pixels = read.sides(value);
      const at = (side: (typeof SIDE_NAMES)[number]): Length => ({
        pixels: pixels[side],
        percent: style.inset[side]?.percent ?? 0,
      });
      style.inset = { top: at("top"), right: at("right"), bottom: at("bottom"), left: at("left") };
    }),
  ]),
  property("overflow-y overflow", "`auto`, `scroll` and `hidden` all make a scroll box", (style, value) => {
    style.scrolls ||= SCROLLING.includes(value);
  }),
];
