import type { Point } from "../../layout/shapes.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { type Key, modifierOf } from "./keys.ts";
import type { Button } from "./operation.ts";

/** Signals can press any number of keys between two frames. */
const MAX_WAITING_KEYS = 100_000;

export interface KeyEvent {
  readonly key: Key;
  readonly down: boolean;
  /** The modifiers that are held after the event. */
  readonly modifiers: number;
  /** Whether it releases a key that went down with no other modifier held, and no key or button has gone down since. */
  readonly endsLoneTap: boolean;
}

/** The state of a window's pointer, buttons and keys, whether the robot or a person moves them. */
export class Devices {
  /** In canvas coordinates; undefined while it is outside. */
  pointer: Point | undefined;
  readonly buttons = new Set<Button>();
  /** By scancode. */
  readonly keys = new Map<number, Key>();
  modifiers = 0;
  /** The key events of the current frame, which tell a scene what went down or up in it. */
  frameKeys: readonly KeyEvent[] = [];
  /** The presses that nothing has taken notice of yet, by scancode, with the scene or the edit box that got them. */
  readonly unnoticed = new Map<number, { readonly key: Key; readonly scene?: string; readonly editBox?: string }>();
  /** Key events wait here for the logic step of their frame. */
  readonly #waiting: KeyEvent[] = [];
  /** The scancode of the latest press, while its release would end a lone tap. */
  #lonePress: number | undefined;

  receiveButton(button: Button, down: boolean): void {
    if (down) this.#lonePress = undefined;
    if (down) this.buttons.add(button);
    else this.buttons.delete(button);
  }

  /** The `KBD` key signals end up here, whoever sent them. The release of a key that is not down is dropped. */
  receiveKey(key: Key, down: boolean): void {
    if (!down && !this.keys.has(key.scancode)) return;
    if (this.#waiting.length >= MAX_WAITING_KEYS)
      throw new Refusal(`a frame takes only ${MAX_WAITING_KEYS} key events`);
    if (down) this.#lonePress = this.modifiers === 0 ? key.scancode : undefined;
    if (down) this.keys.set(key.scancode, key);
    else this.keys.delete(key.scancode);
    this.modifiers = [...this.keys.values()].reduce((bits, held) => bits | modifierOf(held), 0);
    this.#waiting.push({
      key,
      down,
      modifiers: this.modifiers,
      endsLoneTap: !down && this.#lonePress === key.scancode,
    });
  }

  /** Makes the waiting key events those of the current frame, and returns them. */
  takeKeys(): readonly KeyEvent[] {
    if (this.#waiting.length + this.frameKeys.length > 0) this.frameKeys = this.#waiting.splice(0);
    return this.frameKeys;
  }
}
