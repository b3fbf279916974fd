import { type Element, plainText, toInteger } from "../../layout/index.ts";
import type { Turn } from "../interaction/turn.ts";
import { type Control, fieldParts, type PartsContext } from "./control.ts";

const FIRST_POINTER_CODE = 256;
const POINTER_NAMES = ["Left click", "Right click", "Middle click"];

const numbered = (first: number, names: readonly string[]): [number, string][] =>
  names.map((name, index) => [first + index, name]);

const KEY_NAMES = new Map([
  ...numbered(8, ["Backspace", "Tab", "Enter"]),
  ...numbered(16, ["Shift", "Ctrl", "Alt"]),
  [27, "Esc"],
  [32, "Space"],
  ...numbered(128, ["Up", "Down", "Left", "Right"]),
  ...numbered(
    132,
    Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
  ),
  ...numbered(144, ["Home", "End", "PageUp", "PageDown", "Insert", "Delete", "CapsLock"]),
  ...numbered(
    152,
    Array.from("0123456789*+-./", (sign) => `Num ${sign}`),
  ),
]);

function shownText(field: Element, { memory, translate }: PartsContext): string {
  const code = toInteger(field.attributes.get("value"));
  const shown = field.attributes.get("shown") ?? POINTER_NAMES[code - FIRST_POINTER_CODE];
  if (memory.listening === field.key) return translate(field, "press a key...");
  if (shown !== undefined) return translate(field, plainText(shown));
  return code > 32 && code < 127 ? String.fromCharCode(code).toUpperCase() : (KEY_NAMES.get(code) ?? "");
}

/** While a field listens, no key reaches anything else. */
export function listenForKey(field: Element, turn: Turn): void {
  const { memory, input } = turn.frame;
  if (!input.keys.has("escape") && input.keyCode === 0) return;
  memory.listening = undefined;
  if (!input.keys.has("escape")) turn.signal(field, "change", input.keyCode);
}

export function bindPointerButton(turn: Turn, button: number): void {
  const { memory } = turn.frame;
  const field = turn.elementWithKey(memory.listening);
  memory.listening = undefined;
  if (field?.enabled) turn.signal(field, "change", FIRST_POINTER_CODE + button);
}

export const KEY_FIELD: Control = {
  parts: (field, context) => fieldParts(field, context, shownText(field, context), false),
  activate(field, { frame }) {
    frame.memory.listening = field.key;
  },
  type(field, turn) {
    const { input, memory } = turn.frame;
    if (input.keys.has("backspace") && memory.listening === undefined) turn.signal(field, "change", 0);
  },
};
