import type { Element, Extension } from "../../layout/index.ts";
import { fillPart } from "./amount.ts";
import { type Control, labelParts, type PartsContext, part } from "./control.ts";
import { KEY_FIELD } from "./key-field.ts";
import { NUMBER_FIELD } from "./number-field.ts";
import { RANGE } from "./range.ts";
import { SELECT } from "./select.ts";
import { INERT_FIELD, TEXT_FIELD } from "./text-field.ts";

/** A button, or any other element that takes presses. */
const PRESSABLE: Control = { activate: (element, turn) => turn.signal(element, "press") };
const GAUGE: Control = { ...PRESSABLE, parts: (gauge) => [fillPart(gauge)] };

const switchParts: Control["parts"] = (control, context) => [
  ...labelParts(control, context),
  part(control, "ui-track", [part(control, "ui-knob")]),
];

const INPUT_TYPES = new Map<string, Control>([
  ["", TEXT_FIELD],
  ["text", TEXT_FIELD],
  ["number", NUMBER_FIELD],
  ["key", KEY_FIELD],
  ["range", RANGE],
  [
    "checkbox",
    { parts: switchParts, activate: (box, turn) => turn.signal(box, "change", !box.attributes.flag("checked")) },
  ],
  // Radios have no groups: each shows its own `checked`, and offers its value even when it is checked.
  [
    "radio",
    { parts: switchParts, activate: (radio, turn) => turn.signal(radio, "change", radio.attributes.get("value")) },
  ],
]);

export function controlOf({ tag, spec, attributes }: Element): Control {
  if (spec.kind !== "box") return PRESSABLE;
  if (tag === "input") return INPUT_TYPES.get(attributes.text("type")) ?? INERT_FIELD;
  if (tag === "select") return SELECT;
  return tag === "progress" || tag === "meter" ? GAUGE : PRESSABLE;
}

/** Gives a control its parts. */
export function extendControl(
  element: Element,
  context: PartsContext,
  writtenChildren: () => readonly Element[],
): Extension | undefined {
  const { parts, dropsChildren } = controlOf(element);
  return parts && { parts: parts(element, context, writtenChildren), dropsChildren };
}
