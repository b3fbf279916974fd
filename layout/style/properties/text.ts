import { type StyleValue, textOf } from "../declarations.ts";
import type { LineHeight, Style, TextTransform } from "../style.ts";
import type { ValueReader } from "../value-reader.ts";
import { placement } from "./flex.ts";
import { fieldProperty, type Property, property } from "./property.ts";
import { readShadow, SHADOW_SYNTAX } from "./shadow.ts";

/** Makes an inherited property. A value of undefined leaves it as the ancestors set it. */
function inheritedProperty<Field extends keyof Style["own"]>(
  names: string,
  accepts: string,
  field: Field,
  readValue: (value: StyleValue, read: ValueReader, earlier: Style["own"][Field]) => Style["own"][Field],
): Property {
  return property(names, `${accepts} (inherited)`, (style, value, read) => {
    style.own[field] = readValue(value, read, style.own[field]);
  });
}

const ifPositive = (value: number): number | undefined => (value > 0 ? value : undefined);

function lineHeight(value: StyleValue, read: ValueReader): LineHeight | undefined {
  if (value === "normal" || value === "") return undefined;
  const fixed = typeof value === "string" && !/[\d.]$/.test(value);
  const amount = ifPositive(fixed ? read.unit(value) : read.number(value));
  return amount === undefined ? undefined : { amount, fixed };
}

function leastFontSize(value: StyleValue, read: ValueReader): number | undefined {
  const [mode, least = "0"] = textOf(value).split(" ");
  return mode === "shrink" ? Math.max(read.unit(least), 1) : undefined;
}

const TEXT_TRANSFORMS = ["none", "uppercase", "lowercase", "capitalize"] as const;

function textTransform(
  value: StyleValue,
  read: ValueReader,
  earlier: TextTransform | undefined,
): TextTransform | undefined {
  const known = TEXT_TRANSFORMS.find((word) => word === value);
  if (!known) read.context.complain(`text-transform: ${textOf(value)} - none, uppercase, lowercase or capitalize`);
  return known ?? earlier;
}

export const TEXT_PROPERTIES: readonly Property[] = [
  {
    ...inheritedProperty("font-size size", "a length", "fontSize", (value, read) => ifPositive(read.length(value))),
    early: "font-size",
  },
  inheritedProperty("color", "a colour", "color", (value, read) => read.color(value)),
  inheritedProperty("line-height", "a multiple of the font size, or a length with its unit", "lineHeight", lineHeight),
  inheritedProperty("text-fit", "`shrink` and the smallest size", "leastFontSize", leastFontSize),
  inheritedProperty("text-shadow", SHADOW_SYNTAX, "textShadow", (value, read, earlier) =>
    readShadow(value, read, earlier, 0.6),
  ),
  inheritedProperty(
    "text-transform",
    "`none`, `uppercase`, `lowercase` or `capitalize`, for Latin-1 letters",
    "textTransform",
    textTransform,
  ),
  inheritedProperty("letter-spacing", "`normal` or a length", "letterSpacing", (value, read) =>
    value === "normal" ? 0 : read.unit(value),
  ),
  fieldProperty(
    "text-align talign",
    "`left`, `center` or `right`",
    "textAlign",
    (value, read) => placement(value, read).text,
  ),
  fieldProperty(
    "white-space",
    "`nowrap` and `pre` forbid wrapping",
    "wrapsText",
    (value) => value !== "nowrap" && value !== "pre",
  ),
  fieldProperty("text-overflow", "`ellipsis`", "ellipsis", (value) => value === "ellipsis"),
];
