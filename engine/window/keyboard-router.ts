import type { Services } from "../base/services.ts";
import type { KeyEvent } from "../input/devices.ts";
import { type Key, Modifier, meaningOf, modifierOf } from "../input/keys.ts";
import type { Scene } from "../scenes/scene.ts";
import type { SceneStack } from "../scenes/scene-stack.ts";
import { stepFocus } from "../ui/focus.ts";
import type { Widget } from "../ui/widget.ts";
import type { WindowUi } from "../ui/window-ui.ts";
import { isTyping } from "../widgets/edit-keys.ts";

/** Takes a window's keys and characters to the focused element, the hot keys and the scene on top. */
export class KeyboardRouter {
  /** The stock console looks at each press before the UI does, and says whether it had a use for it. */
  onPress: ((event: KeyEvent) => boolean) | undefined;
  /** The real console sets this as it opens, to keep its own `~` out of its edit box. */
  dropsNextCharacter = false;
  readonly #services: Services;
  readonly #ui: WindowUi<Widget>;
  readonly #scenes: SceneStack;

  constructor(services: Services, ui: WindowUi<Widget>, scenes: SceneStack) {
    this.#services = services;
    this.#ui = ui;
    this.#scenes = scenes;
  }

  dispatch(event: KeyEvent): void {
    const { key, down, modifiers } = event;
    const isUsed = down && this.onPress?.(event);
    const scene = this.#scenes.keyboardScene;
    const { unnoticed } = this.#ui.devices;
    const isWatched = down && !isUsed && this.#services.events.emit && !this.#isExpected(key);
    if (isWatched) unnoticed.set(key.scancode, { key, ...(scene && { scene: scene.name }) });
    if (!scene) return;
    const consumer = scene.root && this.#offer(event, scene);
    this.#services.events.emit?.({
      type: "key",
      window: this.#ui.name,
      scene: scene.name,
      key: key.name,
      down,
      modifiers,
      ...(consumer !== undefined && { consumedBy: consumer }),
    });
    const { focused } = this.#ui.roles;
    if (isWatched && focused?.onCharacter && consumer === focused.name && isTyping(event))
      unnoticed.set(key.scancode, { key, editBox: consumer });
    else if (consumer !== undefined || scene.receiveKey(event)) unnoticed.delete(key.scancode);
  }

  type(codeUnit: number): void {
    const { unnoticed } = this.#ui.devices;
    for (const [scancode, { editBox }] of unnoticed) if (editBox !== undefined) unnoticed.delete(scancode);
    if (this.dropsNextCharacter) {
      this.dropsNextCharacter = false;
      this.#services.events.emit?.({ type: "text-lost", window: this.#ui.name, reason: "console" });
      return;
    }
    const scene = this.#scenes.keyboardScene;
    const character = String.fromCharCode(codeUnit);
    const focused = scene?.root && this.#ui.roles.focused;
    const taker = focused && focused.scene === scene && focused.isEnabled ? focused : undefined;
    const taken = taker?.onCharacter?.(character);
    const { events, signals } = this.#services;
    if (scene?.tell("onText", character) || taken || !events.emit || signals.hearerCount("KBD\\UniChar") > 1) return;
    const reason = !scene ? "no-scene" : !taker ? "no-focus" : taken === false ? "full" : "not-editable";
    events.emit({ type: "text-lost", window: this.#ui.name, reason, ...(taker && { element: taker.name }) });
  }

  /** A scene may poll a key for as long as it is down, so a press counts as lost only once it is over. */
  reportLostKeys(): void {
    const { unnoticed, keys } = this.#ui.devices;
    for (const [scancode, { key, ...place }] of unnoticed) {
      if (keys.has(scancode)) continue;
      unnoticed.delete(scancode);
      this.#services.events.emit?.({ type: "key-lost", window: this.#ui.name, key: key.name, ...place });
    }
  }

  /** Whether a press has a use although nothing consumes it. An edit box acts on Enter and Escape, and passes them on. */
  #isExpected(key: Key): boolean {
    const endsEditing = this.#ui.roles.focused?.onCharacter && ["Enter", "Escape"].includes(meaningOf(key));
    return endsEditing || modifierOf(key) !== 0 || this.#services.signals.hearerCount("KBD\\KeyDown") > 1;
  }

  /** Returns the name of the element or the action that consumed the key, if one did. */
  #offer(event: KeyEvent, scene: Scene): string | undefined {
    const { key, modifiers } = event;
    const { focused } = this.#ui.roles;
    const listens = (widget: Widget) => widget.isEnabled && !this.#scenes.shutsOut(widget.scene);
    for (const watcher of this.#ui.keyWatchers) {
      const isReached = (watcher.scene === scene || watcher === focused) && watcher.isVisible && listens(watcher);
      if (isReached && watcher.onKeyAhead?.(event)) return watcher.name;
    }
    if (!event.down) return undefined;
    if (focused && listens(focused)) {
      if (meaningOf(key) === "Tab") {
        stepFocus(focused, modifiers & Modifier.shift ? -1 : 1);
        return focused.name;
      }
      focused.signal(`UI\\${focused.name}\\KeyDown`, key.code + modifiers * 256, "all");
      if (focused.onKey?.(event)) return focused.name;
    }
    for (const [widget, hotKeys] of this.#ui.hotKeys) {
      const matches = hotKeys.some((hotKey) => hotKey.code === key.code && hotKey.modifiers === modifiers);
      if (matches && widget.isVisible && listens(widget) && widget.onHotKey()) return widget.name;
    }
    const action = scene.view?.actions.withHotKey(event);
    action?.run(undefined);
    return action?.id;
  }
}
