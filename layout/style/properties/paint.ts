import { spaceSeparated, tidy } from "../../value/strings.ts";
import { type Color, opaque, unlessNone } from "../color.ts";
import { type StyleValue, textOf } from "../declarations.ts";
import { isGradient, readGradient } from "../gradient.ts";
import { allSides, SIDE_NAMES, type Style } from "../style.ts";
import { urlOf } from "../url.ts";
import type { ValueReader } from "../value-reader.ts";
import {
  fieldProperty,
  lengthProperty,
  oneOf,
  type Property,
  paintOnly,
  property,
  startsWithDigit,
} from "./property.ts";
import { readShadow, SHADOW_SYNTAX } from "./shadow.ts";

const LINE_SYNTAX = "a width, `solid` and a colour written without spaces";
const BLACK = opaque(0);

/** Reads the words of a border or an outline. */
function readLine(words: readonly string[], read: ValueReader): { width?: number; color?: Color } {
  const line: { width?: number; color?: Color } = {};
  for (const word of words) {
    if (startsWithDigit(word)) line.width = read.unit(word);
    else if (word === "none") line.width = 0;
    else if (word !== "solid") line.color = read.color(word);
  }
  return line;
}

/** Makes `border` and its four sides. `wordsOf` cuts a value into its width, its style and its colour. */
export function borderProperties(wordsOf: (text: string) => string[]): Property[] {
  /** Sets the colour of all sides, and gives the width if one is stated. */
  const applyBorder = (style: Style, value: StyleValue, read: ValueReader): number | undefined => {
    const { width, color } = readLine(wordsOf(textOf(value)), read);
    style.borderColor = (color ? unlessNone(color) : style.borderColor) ?? BLACK;
    return width;
  };
  return [
    property("border", LINE_SYNTAX, (style, value, read) => {
      const width = applyBorder(style, value, read);
      if (width !== undefined) style.border = allSides(width);
    }),
    ...SIDE_NAMES.map((side) =>
      property(`border-${side}`, "as `border`; the colour goes to all sides", (style, value, read) => {
        style.border = { ...style.border, [side]: applyBorder(style, value, read) ?? style.border.top };
      }),
    ),
  ];
}

function applyBackgroundImage(style: Style, text: string, read: ValueReader): void {
  if (isGradient(text)) style.gradient = readGradient(text, (stop) => read.color(stop));
  else style.picture = text === "none" ? undefined : urlOf(text) || undefined;
}

function borderImage(value: StyleValue, read: ValueReader): Style["borderImage"] {
  const text = textOf(value);
  const end = text.indexOf(")") + 1;
  if (!text.startsWith("url(") || end === 0) return undefined;
  const [slice = "", width] = text.slice(end).split("/", 2).map(tidy);
  const cut = read.number(slice);
  return { source: urlOf(text.slice(0, end)), slice: cut, corner: read.unit(width ?? cut) };
}

export const PAINT_PROPERTIES: readonly Property[] = [
  fieldProperty("opacity alpha", "a number", "opacity", (value, read) => read.number(value)),
  // A colour that is written with spaces falls apart, as in the first ludic.
  ...borderProperties(spaceSeparated),
  fieldProperty("border-width", "one length", "border", (value, read) => allSides(read.length(value))),
  ...paintOnly([
    property(
      "background background-color bg",
      "a colour, `url()` or `linear-gradient()`: three separate layers",
      (style, value, read) => {
        const text = textOf(value);
        if (isGradient(text) || text.startsWith("url(")) applyBackgroundImage(style, text, read);
        else style.background = text === "transparent" ? { rgb: 0, alpha: 0 } : unlessNone(read.color(text));
      },
    ),
    property("background-image", "`url()`, `linear-gradient()` or `none`", (style, value, read) =>
      applyBackgroundImage(style, textOf(value), read),
    ),
    fieldProperty("border-color", "a colour", "borderColor", (value, read) => unlessNone(read.color(value))),
    lengthProperty("border-radius", "radius", "one length"),
    fieldProperty("border-image", "`url() SLICE`, `url() SLICE / WIDTH` or `none`", "borderImage", borderImage),
    property("box-shadow", SHADOW_SYNTAX, (style, value, read) => {
      style.shadow = readShadow(value, read, style.shadow, 0.5);
    }),
    property("outline", LINE_SYNTAX, (style, value, read) => {
      const words = spaceSeparated(textOf(value)).filter((word) => word !== "none");
      const { width = 0, color } = readLine(words, read);
      style.outlineWidth = width;
      style.outlineColor = color && unlessNone(color);
    }),
    lengthProperty("outline-width", "outlineWidth"),
    lengthProperty("outline-offset", "outlineOffset"),
    fieldProperty("outline-color", "a colour", "outlineColor", (value, read) => unlessNone(read.color(value))),
    fieldProperty(
      "object-fit",
      "`fill`, `contain`, `cover`, `none` or `scale-down`",
      "objectFit",
      oneOf("fill", "contain", "cover", "none", "scale-down"),
    ),
  ]),
];
