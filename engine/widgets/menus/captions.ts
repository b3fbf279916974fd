import type { KeyEvent } from "../../input/devices.ts";
import { Modifier, meaningOf } from "../../input/keys.ts";

/** An `&` and the character after it. */
const MARKED = /&(.?)/gsu;

export function drawnCaption(caption: string): string {
  return caption.replace(MARKED, "$1");
}

/** The character that the first single `&` marks, and the drawn text before it. */
export function mnemonicOf(caption: string): { character: string; before: string } | undefined {
  for (const { 1: character, index } of caption.matchAll(MARKED)) {
    if (character && character !== "&") return { character, before: drawnCaption(caption.slice(0, index)) };
  }
  return undefined;
}

/** What a caption gives to its line's name. It may be empty. */
export function nameWordOf(caption: string): string {
  return caption
    .replace(/\.\.\.$/, "")
    .replace(/&|\P{ASCII}/gu, "")
    .replace(/[^a-z\d]/gi, "_");
}

/** The mnemonic that a press names: Alt with a Latin letter or a digit, without Ctrl or Win. */
export function pressedMnemonic({ key, modifiers }: KeyEvent): string | undefined {
  const name = meaningOf(key);
  return (modifiers & ~Modifier.shift) === Modifier.alt && /^[A-Z\d]$/.test(name) ? name : undefined;
}
