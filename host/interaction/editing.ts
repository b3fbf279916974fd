import { byteLength } from "../../layout/index.ts";
import type { Point } from "../../layout/shapes.ts";

export type MenuItem = "cut" | "copy" | "paste" | "delete" | "all";

/** A selection as indexes into a value. The caret is at one of its ends. */
export interface TextSelection {
  readonly start: number;
  readonly end: number;
  readonly caret: number;
}

const BLINK_SECONDS = 0.5;
const MOST_BYTES_PER_UNIT = 3;

/** The length of the longest start of a text that is whole characters and takes at most this many UTF-8 bytes. */
export function lengthWithin(text: string, bytes: number): number {
  if (bytes >= text.length * MOST_BYTES_PER_UNIT) return text.length;
  return new TextEncoder().encodeInto(text, new Uint8Array(Math.max(bytes, 0))).read;
}

/** The one editing state that all text fields share. A field holds no value, so each method is handed the present one. */
export class Editing {
  /** The key of the field that was last entered. */
  owner: string | undefined;
  /** How far the owner's text is moved to the left, to keep the caret in view. */
  slide = 0;
  /** The last left press on a field, and how many presses in quick succession ended with it. */
  lastPress: { readonly time: number; readonly count: number } | undefined;
  menu: { readonly key: string; readonly at: Point } | undefined;
  /** The menu item that has been pressed, until the focused field acts on it. */
  chosen: MenuItem | undefined;
  clipboard = "";
  // ludic keeps both in UTF-8 bytes, which decides where they fall when the value changes under them.
  #caret = 0;
  #anchor = 0;
  #movedAt = 0;

  selectionIn(value: string): TextSelection {
    const [caret, anchor] = [lengthWithin(value, this.#caret), lengthWithin(value, this.#anchor)];
    return { start: Math.min(caret, anchor), end: Math.max(caret, anchor), caret };
  }

  /** Puts the caret at an index of the value, and the anchor too if one is given. The blinking starts again. */
  put(value: string, time: number, caret: number, anchor?: number): void {
    this.#caret = byteLength(value.slice(0, caret));
    if (anchor !== undefined) this.#anchor = byteLength(value.slice(0, anchor));
    this.#movedAt = time;
  }

  isCaretLit(time: number): boolean {
    const elapsed = Math.fround(time - this.#movedAt);
    return elapsed < BLINK_SECONDS || Math.trunc(elapsed / BLINK_SECONDS) % 2 === 0;
  }

  /** All that the parts of a field show of this state. */
  shownAt(time: number): unknown[] {
    return [this.owner, this.#caret, this.#anchor, this.menu, this.isCaretLit(time)];
  }
}
