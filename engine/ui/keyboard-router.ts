import { Refusal } from "../../protocol/refusal.ts";
import type { KeyEvent } from "../input/devices.ts";
import type { HotKey } from "../input/hot-key.ts";
import { Modifier, meaningOf } from "../input/keys.ts";
import type { GameWindow } from "../window.ts";
import type { Widget } from "./widget.ts";

const MAX_HOT_KEYS = 256;

/** Takes a window's keys and characters to the focused element, the hot keys and the scene on top. */
export class KeyboardRouter {
  /** The earliest registered goes first. */
  readonly hotKeys = new Map<Widget, readonly HotKey[]>();

  constructor(private readonly window: GameWindow) {}

  addHotKey(widget: Widget, added: HotKey): void {
    const others = (this.hotKeys.get(widget) ?? []).filter(
      ({ code, modifiers }) => code !== added.code || modifiers !== added.modifiers,
    );
    if (others.length >= MAX_HOT_KEYS) throw new Refusal(`an element's hot keys are limited to ${MAX_HOT_KEYS}`);
    this.hotKeys.set(widget, [...others, added]);
  }

  dispatch(event: KeyEvent): void {
    const { window } = this;
    const scene = window.scenes.keyboardScene;
    if (!scene) return;
    window.game.refreshUi();
    const { key, down, modifiers } = event;
    const consumer = down && scene.root ? this.offer(event) : undefined;
    window.game.events.emit?.({
      type: "key",
      window: window.name,
      scene: scene.name,
      key: key.name,
      down,
      modifiers,
      ...(consumer && { consumedBy: consumer.name }),
    });
    if (!consumer) scene.receiveKey(event);
  }

  type(codeUnit: number): void {
    const { scenes, focus } = this.window;
    const scene = scenes.keyboardScene;
    const character = String.fromCharCode(codeUnit);
    this.window.game.refreshUi();
    if (scene && focus.widget?.scene === scene && focus.widget.isEnabled) focus.widget.onCharacter?.(character);
    scene?.tell("onText", character);
  }

  /** Returns the element that consumed the press, if one did. */
  private offer(event: KeyEvent): Widget | undefined {
    const { focus, scenes } = this.window;
    const { key, modifiers } = event;
    const focused = focus.widget;
    if (focused?.isEnabled && !scenes.shutsOut(focused.scene)) {
      if (meaningOf(key) === "Tab") {
        focus.step(modifiers & Modifier.shift ? -1 : 1);
        return focused;
      }
      focused.signal(`UI\\${focused.name}\\KeyDown`, key.code + modifiers * 256, "all");
      if (focused.onKey?.(event)) return focused;
    }
    for (const [widget, hotKeys] of this.hotKeys) {
      const matches = hotKeys.some((hotKey) => hotKey.code === key.code && hotKey.modifiers === modifiers);
      if (matches && widget.isVisible && widget.isEnabled && !scenes.shutsOut(widget.scene) && widget.onHotKey()) {
        return widget;
      }
    }
    return undefined;
  }
}
