import type { Events } from "../base/events.ts";
import type { KeyEvent } from "../input/devices.ts";
import { Modifier, meaningOf } from "../input/keys.ts";
import type { SceneStack } from "../scenes/scene-stack.ts";
import { stepFocus } from "../ui/focus.ts";
import type { Widget } from "../ui/widget.ts";
import type { WindowUi } from "../ui/window-ui.ts";

/** Takes a window's keys and characters to the focused element, the hot keys and the scene on top. */
export class KeyboardRouter {
  readonly #events: Events;
  readonly #ui: WindowUi<Widget>;
  readonly #scenes: SceneStack;

  constructor(events: Events, ui: WindowUi<Widget>, scenes: SceneStack) {
    this.#events = events;
    this.#ui = ui;
    this.#scenes = scenes;
  }

  dispatch(event: KeyEvent): void {
    const scene = this.#scenes.keyboardScene;
    if (!scene) return;
    const { key, down, modifiers } = event;
    const consumer = down && scene.root ? this.#offer(event) : undefined;
    this.#events.emit?.({
      type: "key",
      window: this.#ui.name,
      scene: scene.name,
      key: key.name,
      down,
      modifiers,
      ...(consumer && { consumedBy: consumer.name }),
    });
    if (!consumer) scene.receiveKey(event);
  }

  type(codeUnit: number): void {
    const scene = this.#scenes.keyboardScene;
    const character = String.fromCharCode(codeUnit);
    const focused = scene?.root && this.#ui.roles.focused;
    if (focused && focused.scene === scene && focused.isEnabled) focused.onCharacter?.(character);
    scene?.tell("onText", character);
  }

  /** Returns the element that consumed the press, if one did. */
  #offer(event: KeyEvent): Widget | undefined {
    const { key, modifiers } = event;
    const { focused } = this.#ui.roles;
    const listens = (widget: Widget) => widget.isEnabled && !this.#scenes.shutsOut(widget.scene);
    if (focused && listens(focused)) {
      if (meaningOf(key) === "Tab") {
        stepFocus(focused, modifiers & Modifier.shift ? -1 : 1);
        return focused;
      }
      focused.signal(`UI\\${focused.name}\\KeyDown`, key.code + modifiers * 256, "all");
      if (focused.onKey?.(event)) return focused;
    }
    for (const [widget, hotKeys] of this.#ui.hotKeys) {
      const matches = hotKeys.some((hotKey) => hotKey.code === key.code && hotKey.modifiers === modifiers);
      if (matches && widget.isVisible && listens(widget) && widget.onHotKey()) return widget;
    }
    return undefined;
  }
}
