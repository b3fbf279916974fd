import { type Element, Float, f32, leadingNumber } from "../../layout/index.ts";
import type { InputPass } from "../interaction/input-pass.ts";
import { amountText, numberIn, stepOf } from "./amount.ts";
import { type Control, fieldParts, valueWithCaret } from "./control.ts";
import { withoutLastCharacter } from "./text-field.ts";

const LONGEST_DRAFT = 24;

const has = ({ attributes }: Element, name: string): boolean => (attributes.get(name) ?? null) !== null;

/** The offered number is held between the limits that are stated, and is not snapped to the step. */
function offer(field: Element, pass: InputPass, offered: number): void {
  const lowered = has(field, "max") ? Math.min(offered, numberIn(field, "max")) : offered;
  const value = has(field, "min") ? Math.max(lowered, numberIn(field, "min")) : lowered;
  if (has(field, "value") && value === numberIn(field, "value")) return;
  const whole = Number.isSafeInteger(value) && Number.isInteger(stepOf(field));
  pass.queue.raiseWithSound(field, "change", whole ? value : new Float(value));
}

/** Ends the field's draft, and gives its text. */
function takeDraft(field: Element, { memory }: InputPass): string {
  if (memory.draft?.key !== field.key) return "";
  const { text } = memory.draft;
  memory.draft = undefined;
  return text;
}

function commit(field: Element, pass: InputPass): void {
  const text = takeDraft(field, pass);
  if (!/^-?\.?$/.test(text)) offer(field, pass, leadingNumber(text));
}

/** A draft is committed when its field loses the focus, and dropped if the field has gone by then. */
export function commitAbandonedDraft(pass: InputPass): void {
  const { memory } = pass;
  if (!memory.draft || memory.draft.key === memory.focus) return;
  const field = pass.tree.withKey(memory.draft.key);
  if (field?.enabled) commit(field, pass);
  memory.draft = undefined;
}

function accepts(field: Element, draft: string, character: string): boolean {
  if (character === "-") return draft === "" && (!has(field, "min") || numberIn(field, "min") < 0);
  if (character === ".") return !draft.includes(".") && !Number.isInteger(stepOf(field));
  return character >= "0" && character <= "9";
}

export const NUMBER_FIELD: Control = {
  parts(field, context) {
    const { draft } = context.memory;
    const shown = draft?.key === field.key ? draft.text : amountText(field);
    return fieldParts(field, context, valueWithCaret(field, context, shown));
  },
  activate: commit,
  step(field, pass, direction) {
    const text = takeDraft(field, pass);
    const base = text === "" || text === "-" ? numberIn(field, "value") : leadingNumber(text);
    offer(field, pass, f32(base + direction * stepOf(field)));
  },
  type(field, { memory, input }) {
    if (memory.focus !== field.key) return;
    let text = memory.draft?.text ?? (input.text === "" ? field.attributes.text("value") : "");
    if (input.keys.has("backspace")) text = withoutLastCharacter(text);
    for (const character of input.text)
      if (text.length < LONGEST_DRAFT && accepts(field, text, character)) text += character;
    memory.draft = { key: field.key, text };
  },
};
