import { PLAIN_TAGS, ROW } from "../layout/index.ts";
import type { Dialect } from "../protocol/preview/dialect.ts";
import { fillPart } from "./controls/amount.ts";
import { type Control, type HostTag, labelParts, PRESSABLE, part } from "./controls/control.ts";
import { KEY_FIELD } from "./controls/key-field.ts";
import { NUMBER_FIELD } from "./controls/number-field.ts";
import { RANGE } from "./controls/range.ts";
import { SELECT } from "./controls/select.ts";
import { TEXT_EDITOR, UNTYPED_EDITOR } from "./controls/text-editor.ts";
import { APPENDING_FIELD, INERT_FIELD, UNTYPED_APPENDING_FIELD } from "./controls/text-field.ts";

const GAUGE: Control = { ...PRESSABLE, parts: (gauge) => [fillPart(gauge)] };

const CHECKBOX: Control = {
  parts: (box, context) => [...labelParts(box, context), part(box, "ui-track", [part(box, "ui-knob")])],
  activate: (box, { queue }) => queue.raiseWithSound(box, "change", !box.attributes.flag("checked")),
};

/** Radios have no groups: each shows its own `checked`, and offers its value even when it is checked. */
const RADIO: Control = {
  ...CHECKBOX,
  activate: (radio, { queue }) => queue.raiseWithSound(radio, "change", radio.attributes.get("value")),
};

/** Each of ludic's tags, with how it is laid out and how it behaves. */
export function ludicTags(dialect: Dialect): Map<string, HostTag> {
  const inputTypes = new Map<string, Control>([
    ["", dialect.editsText ? UNTYPED_EDITOR : UNTYPED_APPENDING_FIELD],
    ["text", dialect.editsText ? TEXT_EDITOR : APPENDING_FIELD],
    ["number", NUMBER_FIELD],
    ["key", KEY_FIELD],
    ["range", RANGE],
    ["checkbox", CHECKBOX],
    ["radio", RADIO],
  ]);
  return new Map<string, HostTag>([
    ...PLAIN_TAGS,
    ["button", { ...ROW, focusable: "by default", kindInTree: dialect.buttonKind }],
    ["input", { ...ROW, focusable: "always", control: (input) => inputTypes.get(input.text("type")) ?? INERT_FIELD }],
    ["select", { ...ROW, focusable: "always", control: () => SELECT }],
    ["progress", { ...ROW, control: () => GAUGE }],
    ["meter", { ...ROW, control: () => GAUGE }],
    ["scroll", { kind: "scroll" }],
    ["img", { kind: "image" }],
  ]);
}
