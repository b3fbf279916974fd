import { Refusal } from "../../protocol/refusal.ts";
import type { Services } from "../base/services.ts";
import type { Scene } from "../scenes/scene.ts";
import type { SceneStack } from "../scenes/scene-stack.ts";
import { textWidth } from "../ui/brush.ts";
import { MESSAGE_LINE_HEIGHT, MESSAGE_TITLE_HEIGHT } from "../widgets/stock-text.ts";

const MAX_WAITING = 1000;
const FONT_SIZE = 16;
const ESCAPE = 27;

/** The buttons of each kind of box. */
const BUTTONS = {
  message: { hasOk: true, hasChoice: false, yes: "Yes", no: "No" },
  question: { hasOk: false, hasChoice: true, yes: "Yes", no: "No" },
  confirm: { hasOk: false, hasChoice: true, yes: "Ok", no: "Cancel" },
};

export interface Message {
  readonly kind: keyof typeof BUTTONS;
  readonly text: string;
  /** The signals that accepting and declining send. An empty path sends none. */
  readonly accepted: string;
  readonly declined: string;
}

/** The stock message box. It shows one message at a time, and the others wait their turn. */
export class MessageBox {
  readonly #services: Services;
  readonly #scenes: SceneStack;
  readonly #scene: Scene;
  readonly #waiting: Message[] = [];
  #shown: Message | undefined;

  constructor(services: Services, scenes: SceneStack, scene: Scene) {
    this.#services = services;
    this.#scenes = scenes;
    this.#scene = scene;
    for (const button of ["OK", "YES", "NO"]) {
      services.signals.listen(`UI\\Message\\${button}\\OnClick`, () =>
        this.#answer(button === "NO" ? "declined" : "accepted"),
      );
    }
    // On a box with a choice, Escape is the hot key of a button, and never gets this far.
    scene.hotKeys.push({ code: ESCAPE, modifiers: 0, run: () => this.#answer("declined") });
    scene.onFrozen = () => services.log.guard("the message box", () => this.#showNext());
  }

  show(message: Message): void {
    if (this.#waiting.length >= MAX_WAITING) throw new Refusal(`no more than ${MAX_WAITING} messages can be waiting`);
    this.#waiting.push(message);
    if (!this.#scene.isActive) this.#showNext();
  }

  #showNext(): void {
    const message = this.#waiting.shift();
    this.#shown = message;
    if (!message) return;
    const lines = message.text.split(/~|\r\n?|\n/);
    const title = /^\[(.*)\]$/.exec(lines[0] ?? "")?.[1];
    if (title !== undefined) lines.shift();
    const { font } = this.#services.adapters;
    const widest = lines.reduce((most, line) => Math.max(most, Math.round(textWidth(font, line, FONT_SIZE))), 300);
    const height = 120 + MESSAGE_LINE_HEIGHT * lines.length + (title === undefined ? 0 : MESSAGE_TITLE_HEIGHT);
    const box = { width: 100 + widest, height, title: title ?? "", lines: lines.join("\n"), ...BUTTONS[message.kind] };
    this.#scene.model.set("stockBox", box);
    this.#scenes.show(this.#scene);
  }

  #answer(answer: "accepted" | "declined"): void {
    if (!this.#scene.isStaying) return;
    const path = this.#shown?.[answer];
    this.#shown = undefined;
    this.#scenes.hide(this.#scene);
    if (path) this.#services.signals.send(path);
  }
}
