import type { Point } from "../../../layout/shapes.ts";
import type { Button, InputEvent } from "../../api.ts";
import { keyAt } from "./key-names.ts";

/** The buttons are in the order of their bits in a mouse event's `buttons`. */
const BUTTONS: readonly Button[] = ["left", "right", "middle"];

const WHEEL_NOTCH = 120;
/** What a browser scrolls for one notch, by `deltaMode`: pixels, lines, pages. */
const SCROLLED_BY_A_NOTCH = [100, 3, 1];

/** The server takes a text of 1,000 characters in one event. Of a longer paste, no more than this is sent. */
const TEXT_PIECES = /.{1,1000}/gsu;
const MAX_TEXT_PIECES = 20;

/** Posts events to one window. It must not reject. */
type PostEvents = (events: InputEvent[], pageIsClosing?: boolean) => Promise<unknown>;

/** Hands a person's mouse and keys to one window, in order, with one request at a time. */
export class PhysicalInput {
  readonly #post: PostEvents;
  readonly #waiting: InputEvent[] = [];
  readonly #keys = new Set<string>();
  #isSending = false;
  #buttons = 0;
  #wheel = 0;
  /** The game has a clipboard of its own, which Ctrl+V should use if the last copy was made there. */
  #hasCopiedInGame = false;

  constructor(post: PostEvents) {
    this.#post = post;
  }

  /** A browser reports a second button only as a change of `buttons`, so presses are read from that. */
  point(at: Point, buttons: number): void {
    if (this.#waiting.at(-1)?.kind === "move") this.#waiting.pop();
    this.#send({ kind: "move", ...at }, ...this.#changeButtons(buttons));
  }

  /** A touchpad's small movements add up to whole notches. */
  turnWheel({ deltaY, deltaMode }: WheelEvent): void {
    this.#wheel -= deltaY / (SCROLLED_BY_A_NOTCH[deltaMode] ?? 1);
    const notches = Math.trunc(this.#wheel);
    this.#wheel -= notches;
    if (notches !== 0) this.#send({ kind: "wheel", delta: notches * WHEEL_NOTCH });
  }

  /** Gives false for a key that the browser must handle, to paste or to compose. Its text then comes through `insert`. */
  pressKey(event: KeyboardEvent): boolean {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const shortcut = isShortcut ? event.key.toLowerCase() : "";
    const pastes = shortcut === "v" || (event.shiftKey && event.key === "Insert");
    if (event.isComposing || ["Dead", "Process"].includes(event.key) || (pastes && !this.#hasCopiedInGame))
      return false;
    this.#hasCopiedInGame ||= shortcut === "c" || shortcut === "x";
    const key = keyAt(event.code);
    if (key) {
      this.#keys.add(key);
      this.#send({ kind: "key", key, down: true });
    }
    if ([...event.key].length === 1 && !isShortcut) this.#type(event.key);
    return true;
  }

  /** Types pasted or composed text. The Ctrl of a Ctrl+V is let go of first, so that the game sees no shortcut. */
  insert(text: string): void {
    if (text) this.#send(...this.#releases());
    this.#type(text);
  }

  #type(text: string): void {
    const pieces = text.replace(/\p{Cc}+/gu, " ").match(TEXT_PIECES) ?? [];
    this.#send(...pieces.slice(0, MAX_TEXT_PIECES).map((piece): InputEvent => ({ kind: "text", text: piece })));
  }

  releaseKey({ code }: KeyboardEvent): void {
    const key = keyAt(code);
    // macOS reports no key that goes up while Command is down.
    if (code.startsWith("Meta")) this.#send(...this.#releases());
    else if (key && this.#keys.delete(key)) this.#send({ kind: "key", key, down: false });
  }

  /** Call this when the picture will not hear the releases, as when it loses the focus. */
  releaseAll(): void {
    this.#hasCopiedInGame = false;
    this.#send(...this.#releases());
  }

  /** The page is being closed or reloaded, so the releases cannot wait for a request that is under way. */
  leave(): void {
    const events = [...this.#waiting.splice(0), ...this.#releases()];
    if (events.length > 0) this.#post(events, true);
  }

  #releases(): InputEvent[] {
    const keys = Array.from(this.#keys, (key): InputEvent => ({ kind: "key", key, down: false }));
    this.#keys.clear();
    return [...keys, ...this.#changeButtons(0)];
  }

  #changeButtons(buttons: number): InputEvent[] {
    const changed = buttons ^ this.#buttons;
    this.#buttons = buttons;
    return BUTTONS.flatMap((button, bit): InputEvent[] =>
      changed & (1 << bit) ? [{ kind: "button", button, down: (buttons & (1 << bit)) !== 0 }] : [],
    );
  }

  async #send(...events: InputEvent[]): Promise<void> {
    this.#waiting.push(...events);
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.#waiting.length > 0) await this.#post(this.#waiting.splice(0));
    this.#isSending = false;
  }
}
