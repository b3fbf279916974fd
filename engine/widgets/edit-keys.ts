import type { KeyEvent } from "../input/devices.ts";
import { Modifier, meaningOf } from "../input/keys.ts";
import type { EditLine } from "./edit-line.ts";

/** What the editing keys act on. */
export interface Editing {
  readonly line: EditLine;
  /** Puts the selection on the clipboard. False if there is none, or the box hides its text. */
  copy(): boolean;
  paste(): void;
}

type EditAction = (editing: Editing, keys: { byWord: boolean; extending: boolean }) => void;

const copy: EditAction = (editing) => editing.copy();
const cut: EditAction = (editing) => editing.copy() && editing.line.erase(1);
const paste: EditAction = (editing) => editing.paste();
const undo: EditAction = ({ line }) => line.undo();

/** A key with the modifier it needs comes before the same key alone. */
const EDIT_KEYS: readonly [name: string, modifier: number, action: EditAction][] = [
  ["A", Modifier.ctrl, ({ line }) => line.selectAll()],
  ["C", Modifier.ctrl, copy],
  ["X", Modifier.ctrl, cut],
  ["V", Modifier.ctrl, paste],
  ["Z", Modifier.ctrl, undo],
  ["Insert", Modifier.ctrl, copy],
  ["Insert", Modifier.shift, paste],
  ["Delete", Modifier.shift, cut],
  ["Backspace", Modifier.alt, undo],
  ["Backspace", 0, ({ line }) => line.erase(-1)],
  ["Delete", 0, ({ line }) => line.erase(1)],
  ["Left", 0, ({ line }, keys) => line.step(-1, keys)],
  ["Right", 0, ({ line }, keys) => line.step(1, keys)],
  ["Home", 0, ({ line }, { extending }) => line.moveTo(0, extending)],
  ["End", 0, ({ line }, { extending }) => line.moveTo(line.text.length, extending)],
];

/** Letters, digits, punctuation, Space, and the keypad's digits and operators. */
const TYPING_KEY = /^(.|Space|Num.)$/;

/** Ctrl+Alt is how Windows reports AltGr. */
const TYPING_MODIFIERS = [0, Modifier.ctrl | Modifier.alt];

/** Whether a keyboard would send a character with this press. The character itself comes as a separate event. */
export function isTyping({ key, modifiers }: KeyEvent): boolean {
  return TYPING_KEY.test(meaningOf(key)) && TYPING_MODIFIERS.includes(modifiers & ~Modifier.shift);
}

/** Does what a key press does to an edit box. True if the box consumes the press. */
export function pressEditKey(editing: Editing, event: KeyEvent): boolean {
  const { key, modifiers } = event;
  const name = meaningOf(key);
  if (isTyping(event)) return true;
  if (name === "Z" && modifiers & Modifier.shift) return false;
  const action = EDIT_KEYS.find(([each, needs]) => each === name && (modifiers & needs) === needs)?.[2];
  action?.(editing, { byWord: (modifiers & Modifier.ctrl) !== 0, extending: (modifiers & Modifier.shift) !== 0 });
  return action !== undefined;
}
