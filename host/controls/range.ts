import { clamp, type Element, Float, f32 } from "../../layout/index.ts";
import type { InputPass } from "../interaction/input-pass.ts";
import { amountText, fillPart, numberIn, stepOf } from "./amount.ts";
import { type Control, labelParts, part, partOf } from "./control.ts";

/** A range never makes a sound. */
function offer(range: Element, pass: InputPass, candidate: number): void {
  const value = clamp(candidate, numberIn(range, "min"), numberIn(range, "max"));
  if (value !== numberIn(range, "value")) pass.queue.raise(range, "change", new Float(value));
}

function followPointer(range: Element, pass: InputPass): void {
  const track = partOf(range, "ui-track");
  if (!track || track.w <= 0) return;
  const share = clamp(f32(f32(pass.input.x - track.x) / track.w), 0, 1);
  const least = numberIn(range, "min");
  const step = stepOf(range);
  const steps = Math.trunc(f32(f32(f32(share * f32(numberIn(range, "max") - least)) / step) + 0.5));
  offer(range, pass, f32(least + f32(steps * step)));
}

export const RANGE: Control = {
  parts: (range, context) => [
    ...labelParts(range, context),
    part(range, "ui-track", [fillPart(range), part(range, "ui-thumb")]),
    part(range, "ui-value", amountText(range)),
  ],
  step: (range, pass, direction) => offer(range, pass, f32(numberIn(range, "value") + direction * stepOf(range))),
  // Both are called in the frame of a press, which therefore raises `change` twice, as in ludic.
  press: followPointer,
  drag: followPointer,
};
