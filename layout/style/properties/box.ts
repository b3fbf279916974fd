import { f32, leadingNumber } from "../../value/numbers.ts";
import { tidy } from "../../value/strings.ts";
import type { StyleValue } from "../declarations.ts";
import { SIDE_NAMES } from "../style.ts";
import { fieldProperty, lengthProperty, outer, type Property, property } from "./property.ts";

const SIZE = "a length, a percentage, `fill` or `auto`";
const SIDES = "one to four lengths";

function aspectRatio(value: StyleValue): number {
  if (typeof value === "number") return value;
  const [width = 0, height = 0] = value.split("/", 2).map((part) => leadingNumber(tidy(part)));
  return height > 0 ? f32(width / height) : width;
}

function singleSides(field: "padding" | "margin"): Property[] {
  return SIDE_NAMES.map((side) =>
    property(`${field}-${side}`, "a length", (style, value, read) => {
      style[field] = { ...style[field], [side]: read.length(value) };
    }),
  );
}

export const BOX_PROPERTIES: readonly Property[] = [
  ...outer([
    fieldProperty("width w", SIZE, "width", (value, read) => read.size(value)),
    fieldProperty("height h", SIZE, "height", (value, read) => read.size(value)),
    lengthProperty("min-width min-w", "minWidth"),
    lengthProperty("min-height min-h", "minHeight"),
    lengthProperty("max-width max-w", "maxWidth", "a length; 0 or `none` is no limit"),
    lengthProperty("max-height max-h", "maxHeight", "a length; 0 or `none` is no limit"),
    fieldProperty("margin", `${SIDES}; \`auto\` is 0`, "margin", (value, read) => read.sides(value)),
    ...singleSides("margin"),
  ]),
  fieldProperty("padding pad", SIDES, "padding", (value, read) => read.sides(value)),
  ...singleSides("padding"),
  lengthProperty("row-gap column-gap gap", "gap", "one length, for both directions"),
  fieldProperty("aspect-ratio", "`A`, `A / B` or `auto`", "aspectRatio", aspectRatio),
  {
    ...fieldProperty("zoom", "a number, a percentage or `normal`", "zoom", (value, read) => {
      const zoom = value === "normal" ? 1 : read.factor(value);
      return zoom > 0 ? zoom : 1;
    }),
    early: "zoom",
  },
];
