import { f32, leadingNumber } from "../../value/numbers.ts";
import { spaceSeparated } from "../../value/strings.ts";
import { unlessNone } from "../color.ts";
import { type StyleValue, textOf } from "../declarations.ts";
import { fieldProperty, type Property, property, startsWithDigit } from "./property.ts";

const isTime = (word: string): boolean => word.length > 1 && startsWithDigit(word);

/** A single digit is too short to be a time, and gives 0. */
function seconds(word = ""): number {
  if (!isTime(word)) return 0;
  return word.endsWith("ms") ? f32(leadingNumber(word) / 1000) : leadingNumber(word);
}

const ANIMATION_KEYWORDS = new Set(["infinite", "alternate", "none"]);

export function isEnabling(value: StyleValue): boolean {
  return value !== "false" && value !== "" && value !== 0;
}

export const BEHAVIOUR_PROPERTIES: readonly Property[] = [
  property(
    "animation",
    "a `@keyframes` name, a time, `infinite` and `alternate`; always linear",
    (style, value, read) => {
      const words = spaceSeparated(textOf(value));
      const time = words.findLast(startsWithDigit);
      const earlier = style.animation;
      style.animation = {
        name: words.find((word) => !startsWithDigit(word) && !ANIMATION_KEYWORDS.has(word)) ?? "",
        seconds: time === undefined ? (earlier?.seconds ?? 0) : seconds(time),
        infinite: words.includes("infinite") || (earlier?.infinite ?? false),
        alternate: words.includes("alternate") || (earlier?.alternate ?? false),
        at: read.context.at,
      };
    },
  ),
  fieldProperty("transition", "a time; only `opacity` is ever eased", "transitionSeconds", (value) =>
    seconds(spaceSeparated(textOf(value)).find(isTime)),
  ),
  fieldProperty("enabled", "`false` disables the element", "enabled", isEnabling),
  fieldProperty(
    "pointer-events",
    "`none` takes the element and all it holds out of picking",
    "takesPointer",
    (value) => value !== "none",
  ),
  fieldProperty("scrollbar-color", "the thumb's colour, then the track's", "scrollbarColors", (value, read) =>
    spaceSeparated(textOf(value))
      .slice(0, 2)
      .map((word) => unlessNone(read.color(word))),
  ),
];
