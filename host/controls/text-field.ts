import { byteLength, type Element, type GeneratedPart, toInteger } from "../../layout/index.ts";
import { lengthWithin } from "../interaction/editing.ts";
import type { InputPass } from "../interaction/input-pass.ts";
import { type Control, fieldParts, type PartsContext, part, valueWithCaret } from "./control.ts";

const DEFAULT_MOST_BYTES = 1000;

export const valueIn = ({ attributes }: Element): string => attributes.text("value");
export const withoutLastCharacter = (text: string): string => text.replace(/.$/su, "");

/** As many whole characters of `typed` as `maxlength` lets a field add to `kept`. */
export function fitted(typed: string, kept: string, field: Element): string {
  const stated = toInteger(field.attributes.get("maxlength"));
  return typed.slice(0, lengthWithin(typed, (stated > 0 ? stated : DEFAULT_MOST_BYTES) - byteLength(kept)));
}

export function submit(field: Element, { queue }: InputPass): void {
  queue.raise(field, "submit", field.attributes.get("value"));
  if (field.attributes.flag("clear-on-submit")) queue.raise(field, "change", "");
}

/** What an empty field holds: the caret if it has the focus, and the placeholder, which is never translated. */
export function placeholderParts(field: Element, { memory }: PartsContext, caret: GeneratedPart): GeneratedPart[] {
  const placeholder = field.attributes.text("placeholder");
  return [
    ...(memory.focus === field.key ? [caret] : []),
    ...(placeholder ? [part(field, "ui-placeholder", placeholder)] : []),
  ];
}

/** An `input` of a type that nobody knows looks like a text field, and takes no typing. */
export const INERT_FIELD: Control = {
  parts: (field, context) => fieldParts(field, context, valueWithCaret(field, context, valueIn(field))),
};

/** The first host's `<input>` with no type, which can only be changed at its end. */
export const UNTYPED_APPENDING_FIELD: Control = {
  ...INERT_FIELD,
  typesSpaces: true,
  activate: submit,
  type(field, { input, queue }) {
    const kept = input.keys.has("backspace") ? withoutLastCharacter(valueIn(field)) : valueIn(field);
    queue.raise(field, "change", kept + fitted(input.text, kept, field));
  },
};

/** With `type="text"` it also shows the placeholder that later hosts added. */
export const APPENDING_FIELD: Control = {
  ...UNTYPED_APPENDING_FIELD,
  parts(field, context) {
    const showsPlaceholder = valueIn(field) === "" && field.attributes.text("placeholder") !== "";
    const inside = showsPlaceholder
      ? placeholderParts(field, context, part(field, "ui-caret"))
      : valueWithCaret(field, context, valueIn(field));
    return fieldParts(field, context, inside);
  },
};
