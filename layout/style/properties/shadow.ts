import { spaceSeparated } from "../../value/strings.ts";
import { NO_COLOR } from "../color.ts";
import { type StyleValue, textOf } from "../declarations.ts";
import type { Shadow } from "../style.ts";
import type { ValueReader } from "../value-reader.ts";

export const SHADOW_SYNTAX = "`none`, or `X Y colour`; a blur is ignored";
const NO_SHADOW: Shadow = { dx: 0, dy: 0, color: NO_COLOR };

/** An offset that is left out keeps the value it had. */
export function readShadow(
  value: StyleValue,
  read: ValueReader,
  earlier: Shadow | undefined,
  defaultAlpha: number,
): Shadow {
  const { dx, dy } = earlier ?? NO_SHADOW;
  const words = spaceSeparated(textOf(value));
  const firstOther = words.findIndex((word) => !/^[-\d.]/.test(word));
  const [x, y] = firstOther < 0 ? words : words.slice(0, firstOther);
  return {
    dx: x === undefined ? dx : read.unit(x),
    dy: y === undefined ? dy : read.unit(y),
    color:
      firstOther < 0 ? { rgb: 0, alpha: Math.fround(defaultAlpha) } : read.color(words.slice(firstOther).join(" ")),
  };
}
