import { keyNamed, modifierNamed, modifierOf } from "./keys.ts";

export interface HotKey {
  readonly code: number;
  readonly modifiers: number;
}

const ESCAPE = 27;

/**
 * Reads `Ctrl+S`; undefined if it names no single key. A number is a key code, except that in a template a lone digit
 * is that digit's key.
 */
export function readHotKey(text: string, digitsAreKeys = true): HotKey | undefined {
  let modifiers = 0;
  const codes: (number | undefined)[] = [];
  // The last `+` of `Num+` is not a separator.
  for (const part of text.split(/\+(?!\s*$)/).map((each) => each.trim())) {
    const modifier = modifierNamed(part);
    if (modifier) modifiers |= modifierOf(modifier);
    else if (/^\d+$/.test(part) && !(digitsAreKeys && part.length === 1)) codes.push(Number(part));
    else codes.push(part.toLowerCase() === "esc" ? ESCAPE : keyNamed(part)?.code);
  }
  const [code] = codes;
  return codes.length === 1 && code !== undefined ? { code, modifiers } : undefined;
}
