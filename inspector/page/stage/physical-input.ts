import type { Button, InputEvent } from "../../api.ts";
import type { Act } from "../requests.ts";
import { keyAt } from "./key-names.ts";

/** In the order of their bits in `buttons`. */
const BUTTONS: readonly Button[] = ["left", "right", "middle"];

const WHEEL_NOTCH = 120;
/** What a browser scrolls for one notch, by `deltaMode`: pixels, lines, pages. */
const SCROLLED_BY_A_NOTCH = [100, 3, 1];

/** Hands a person's mouse and keys to one window, in order, with one request at a time. */
export class PhysicalInput {
  private waiting: InputEvent[] = [];
  private sending = false;
  private buttons = 0;
  private wheel = 0;
  private readonly keys = new Set<string>();

  constructor(
    private readonly window: string,
    private readonly act: Act,
  ) {}

  /** A browser reports a second button only as a change of `buttons`, so presses are read from that. */
  point(at: { x: number; y: number }, buttons: number): void {
    if (this.waiting.at(-1)?.kind === "move") this.waiting.pop();
    this.send({ kind: "move", ...at }, ...this.changeButtons(buttons));
  }

  /** A touchpad's small movements add up to whole notches. */
  turnWheel({ deltaY, deltaMode }: WheelEvent): void {
    this.wheel -= deltaY / (SCROLLED_BY_A_NOTCH[deltaMode] ?? 1);
    const notches = Math.trunc(this.wheel);
    this.wheel -= notches;
    if (notches !== 0) this.send({ kind: "wheel", delta: notches * WHEEL_NOTCH });
  }

  pressKey(event: KeyboardEvent): void {
    const key = keyAt(event.code);
    if (key) {
      this.keys.add(key);
      this.send({ kind: "key", key, down: true });
    }
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if ([...event.key].length === 1 && !isShortcut) this.send({ kind: "text", text: event.key });
  }

  releaseKey({ code }: KeyboardEvent): void {
    const key = keyAt(code);
    // macOS tells of no key that goes up while Command is down.
    if (code.startsWith("Meta")) this.releaseAll();
    else if (key && this.keys.delete(key)) this.send({ kind: "key", key, down: false });
  }

  /** For when the picture will not hear the releases. */
  releaseAll(): void {
    const keys = Array.from(this.keys, (key): InputEvent => ({ kind: "key", key, down: false }));
    this.keys.clear();
    this.send(...keys, ...this.changeButtons(0));
  }

  private changeButtons(buttons: number): InputEvent[] {
    const changed = buttons ^ this.buttons;
    this.buttons = buttons;
    return BUTTONS.flatMap((button, bit): InputEvent[] =>
      changed & (1 << bit) ? [{ kind: "button", button, down: (buttons & (1 << bit)) !== 0 }] : [],
    );
  }

  private async send(...events: InputEvent[]): Promise<void> {
    this.waiting.push(...events);
    if (this.sending) return;
    this.sending = true;
    while (this.waiting.length > 0) await this.act("input", { window: this.window, events: this.waiting.splice(0) });
    this.sending = false;
  }
}
