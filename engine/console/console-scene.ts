import { CONSOLE_INPUT, CONSOLE_SCENE } from "../app/stock.ts";
import type { KeyEvent } from "../input/devices.ts";
import { Modifier, meaningOf } from "../input/keys.ts";
import type { Scene } from "../scenes/scene.ts";
import { EditBox } from "../widgets/edit-box.ts";
import type { Console } from "./console.ts";

const MAX_HISTORY = 1000;
/** No console is tall enough to show more. */
const SHOWN_MESSAGES = 200;
const [UP, DOWN] = [38, 40];

/** The stock console's own code: Win+~ opens it, and Enter runs what was typed as `cmd` would. */
export class ConsoleScene {
  readonly #console: Console;
  readonly #scene: Scene;
  readonly #history: string[] = [];
  /** The index of the text that was recalled last, or the history's length for none. */
  #recalled = 0;

  constructor(console: Console) {
    const { signals, log } = console.services;
    const scene = console.game.scene(CONSOLE_SCENE);
    this.#console = console;
    this.#scene = scene;
    console.game.main.keyboard.onPress = (key) => this.#onPress(key);
    signals.listen(`UI\\${CONSOLE_INPUT}\\Enter`, () => this.#runInput());
    signals.listen("UI\\Console\\Enter\\OnClick", () => this.#runInput());
    scene.hotKeys.push({ code: UP, modifiers: 0, run: () => this.#recall(-1) });
    scene.hotKeys.push({ code: DOWN, modifiers: 0, run: () => this.#recall(1) });
    scene.handlers.onFrame = () => scene.model.set("stockLog", log.messages.slice(-SHOWN_MESSAGES).join("\n"));
  }

  get #input(): EditBox | undefined {
    const widget = this.#console.game.widgets.find(CONSOLE_INPUT);
    return widget instanceof EditBox ? widget : undefined;
  }

  #onPress({ key, modifiers }: KeyEvent): boolean {
    if (meaningOf(key) !== "~" || !(modifiers & Modifier.win)) return false;
    const scene = this.#scene;
    const { window } = scene;
    if (!scene.isActive) {
      scene.endTransition("active");
      window.focus(this.#input);
      this.#console.game.main.keyboard.dropsNextCharacter = this.#console.services.dialect.consoleDropsCharacter;
    } else if (window.roles.focused?.scene === scene) {
      scene.endTransition("frozen");
      window.focus(undefined);
    } else window.focus(scene.root);
    return true;
  }

  #runInput(): void {
    const line = this.#input?.line;
    if (!line?.text) return;
    const { text } = line;
    line.store("");
    if (this.#history.push(text) > MAX_HISTORY) this.#history.shift();
    this.#recalled = this.#history.length;
    this.#console.services.log.write(`> ${text}`);
    this.#console.run(text);
  }

  #recall(direction: -1 | 1): void {
    const text = this.#history[this.#recalled + direction];
    const line = this.#input?.line;
    if (text === undefined || !line) return;
    this.#recalled += direction;
    line.store(text);
    line.selectAll();
  }
}
