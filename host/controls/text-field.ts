import { byteLength, toInteger } from "../../layout/index.ts";
import { type Control, fieldParts } from "./control.ts";

const DEFAULT_MOST_BYTES = 1000;

export function withoutLastCharacter(text: string): string {
  return text.replace(/.$/su, "");
}

/** An `input` of a type that nobody knows looks like a text field, and takes no typing. */
export const INERT_FIELD: Control = {
  parts: (field, context) => fieldParts(field, context, field.attributes.text("value")),
};

export const TEXT_FIELD: Control = {
  ...INERT_FIELD,
  typesSpaces: true,
  activate(field, pass) {
    pass.queue.raise(field, "submit", field.attributes.get("value"));
    if (field.attributes.flag("clear-on-submit")) pass.queue.raise(field, "change", "");
  },
  type(field, pass) {
    const { keys, text } = pass.input;
    const value = field.attributes.text("value");
    const kept = keys.has("backspace") ? withoutLastCharacter(value) : value;
    const stated = toInteger(field.attributes.get("maxlength"));
    const room = (stated > 0 ? stated : DEFAULT_MOST_BYTES) - byteLength(kept);
    // Encoding stops before a character that does not fit whole.
    const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.max(Math.min(room, byteLength(text)), 0)));
    pass.queue.raise(field, "change", kept + text.slice(0, read));
  },
};
