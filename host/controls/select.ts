import {
  type Element,
  type GeneratedPart,
  isNumber,
  leadingNumber,
  plainText,
  toFloat,
  type Value,
} from "../../layout/index.ts";
import type { InputPass } from "../interaction/input-pass.ts";
import { type Control, labelParts, part, partOf } from "./control.ts";

/** A select's written children are its options. They are never styled, so only their attributes can disable them. */
const isEnabled = (option: Element | undefined): boolean => option?.attributes.enabled ?? false;

const wrapped = (index: number, count: number): number => ((index % count) + count) % count;

function optionValue(select: Element, index: number): Value {
  return select.dropped[index]?.attributes.get("value") ?? index;
}

/** The first option that matches the select's value, or -1. */
function matchingIndex(select: Element, options = select.dropped): number {
  const wanted = select.attributes.get("value");
  const text = plainText(wanted);
  return options.findIndex(({ attributes }, index) => {
    const value = attributes.get("value") ?? null;
    if (!isNumber(wanted)) return value === null ? text === "" || text === String(index) : plainText(value) === text;
    if (typeof value === "string") return value !== "" && leadingNumber(value) === toFloat(wanted);
    return toFloat(value ?? index) === toFloat(wanted);
  });
}

/** The matching option or, if that is disabled, the nearest enabled one. */
function shownIndex(select: Element, options = select.dropped): number {
  const matching = matchingIndex(select, options);
  for (let distance = 0; matching >= 0 && distance < options.length; distance++) {
    if (isEnabled(options[matching - distance])) return matching - distance;
    if (isEnabled(options[matching + distance])) return matching + distance;
  }
  return -1;
}

function step(select: Element, pass: InputPass, direction: number): void {
  const options = select.dropped;
  const from = shownIndex(select);
  for (let moves = 1; moves <= options.length; moves++) {
    const index = wrapped(from + moves * direction, options.length);
    if (!isEnabled(options[index])) continue;
    if (index !== from) pass.queue.raiseWithSound(select, "change", optionValue(select, index));
    return;
  }
}

/** A select that stands on a disabled option offers the one it shows, in every frame until its value moves. */
function correct(select: Element, pass: InputPass): void {
  const shown = shownIndex(select);
  if (shown >= 0 && shown !== matchingIndex(select))
    pass.queue.raiseWithSound(select, "change", optionValue(select, shown));
}

export const SELECT: Control = {
  dropsChildren: true,
  check: correct,
  parts(select, context, writtenChildren) {
    const options = writtenChildren();
    const shown = shownIndex(select, options);
    const arrow = (className: string, sign: string, direction: number): GeneratedPart => {
      const disabled =
        shown >= 0 && options.length > 1 && !isEnabled(options[wrapped(shown + direction, options.length)]);
      return { ...part(select, className, sign), attributes: { class: className, disabled } };
    };
    return [
      ...labelParts(select, context),
      arrow("ui-prev", "<", -1),
      part(select, "ui-value", options[shown]?.text),
      arrow("ui-next", ">", 1),
    ];
  },
  activate(select, pass, by) {
    const { x, y } = pass.input;
    step(select, pass, by === "click" && partOf(select, "ui-prev")?.contains(x, y) ? -1 : 1);
  },
  step,
};
