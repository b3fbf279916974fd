import { type Element, plainText, toInteger } from "../../layout/index.ts";
import type { InputPass } from "../interaction/input-pass.ts";
import { type Control, fieldParts, type PartsContext, translated } from "./control.ts";

const FIRST_POINTER_CODE = 256;
const POINTER_NAMES = ["Left click", "Right click", "Middle click"];

/** Names for consecutive codes. An underscore stands for a space. */
const numbered = (first: number, names: string): [number, string][] =>
  names.split(" ").map((name, index) => [first + index, name.replace("_", " ")]);

const KEY_NAMES = new Map([
  ...numbered(8, "Backspace Tab Enter"),
  ...numbered(16, "Shift Ctrl Alt"),
  [27, "Esc"],
  [32, "Space"],
  ...numbered(128, "Up Down Left Right F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"),
  ...numbered(144, "Home End PageUp PageDown Insert Delete CapsLock"),
  ...numbered(152, "Num_0 Num_1 Num_2 Num_3 Num_4 Num_5 Num_6 Num_7 Num_8 Num_9 Num_* Num_+ Num_- Num_. Num_/"),
]);

function shownText(field: Element, context: PartsContext): string {
  const code = toInteger(field.attributes.get("value"));
  const shown = field.attributes.get("shown") ?? POINTER_NAMES[code - FIRST_POINTER_CODE];
  if (context.memory.listening === field.key) return translated("press a key...", field, context);
  if (shown !== undefined) return translated(plainText(shown), field, context);
  return code > 32 && code < 127 ? String.fromCharCode(code).toUpperCase() : (KEY_NAMES.get(code) ?? "");
}

/** While a field listens, no key reaches anything else. */
export function listenForKey(field: Element, pass: InputPass): void {
  const { memory, input } = pass;
  if (!input.keys.has("escape") && input.keyCode === 0) return;
  memory.listening = undefined;
  if (!input.keys.has("escape")) pass.queue.raiseWithSound(field, "change", input.keyCode);
}

export function bindPointerButton(pass: InputPass, button: number): void {
  const { memory } = pass;
  const field = pass.tree.withKey(memory.listening);
  memory.listening = undefined;
  if (field?.enabled) pass.queue.raiseWithSound(field, "change", FIRST_POINTER_CODE + button);
}

export const KEY_FIELD: Control = {
  parts: (field, context) => fieldParts(field, context, shownText(field, context), false),
  activate(field, pass) {
    pass.memory.listening = field.key;
  },
  type(field, pass) {
    const { input, memory } = pass;
    if (input.keys.has("backspace") && memory.listening === undefined) pass.queue.raiseWithSound(field, "change", 0);
  },
};
