import { type Element, plainText, toInteger } from "../../layout/index.ts";
import type { InputPass } from "../interaction/input-pass.ts";
import { markedString } from "../locale/keyed-text.ts";
import { type Control, fieldParts, type PartsContext, part, translated } from "./control.ts";

const FIRST_POINTER_CODE = 256;
/** The field's own words, each with the key by which the newest host translates it. */
const PROMPT = { english: "press a key...", key: "ui.press_key" };
const POINTER_NAMES = [
  { english: "Left click", key: "ui.left_click" },
  { english: "Right click", key: "ui.right_click" },
  { english: "Middle click", key: "ui.middle_click" },
];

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
  const shown = field.attributes.get("shown") ?? null;
  const pointerName = POINTER_NAMES[code - FIRST_POINTER_CODE];
  const ownWords = ({ english, key }: typeof PROMPT): string =>
    translated(context.dialect.keyedText && field.translates ? markedString([key]) : english, field, context);
  if (context.memory.listening === field.key) return ownWords(PROMPT);
  if (shown !== null) return translated(plainText(shown), field, context);
  if (pointerName) return ownWords(pointerName);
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
  parts: (field, context) => fieldParts(field, context, [part(field, "ui-value", shownText(field, context))]),
  activate(field, pass) {
    pass.memory.listening = field.key;
  },
  type(field, pass) {
    const { input, memory } = pass;
    if (input.keys.has("backspace") && memory.listening === undefined) pass.queue.raiseWithSound(field, "change", 0);
  },
};
