import { readHotKey } from "../input/hot-key.ts";
import { Widget } from "../ui/widget.ts";
import { drawnCaption } from "./menus/captions.ts";

/** A comma separates two hot keys unless it is the key itself, as in `Ctrl+,`. */
const BETWEEN_HOT_KEYS = /(?<=[^+\s]|Num\+)\s*,/i;

/** An `<action>`. It is no element of the game: it only keeps its scene's list of actions up to date. */
export class ActionTag extends Widget {
  override readonly isElement = false;

  override onBuilt(): void {
    const { blueprint } = this;
    const { name: id = "", caption = "", hint: title, enabled = true } = blueprint.traits;
    const keys = (blueprint.attribute("hotkey") ?? "").split(BETWEEN_HOT_KEYS).flatMap((text) => text.trim() || []);
    const [shortcut = ""] = keys;
    this.host.actions.declare(this, {
      id,
      caption,
      shortcut,
      enabled,
      hint: title || drawnCaption(caption),
      hotKeys: keys.flatMap((text) => readHotKey(text) ?? this.#refuseKey(text)),
      checked: blueprint.element?.attributes.flag("checked") ?? false,
      mark: blueprint.attribute("mark") ?? "",
      run: (user) => enabled && this.window.actAs(user, () => blueprint.run("press", null)),
    });
  }

  override onRemoved(): void {
    this.host.actions.declare(this, undefined);
  }

  #refuseKey(text: string): [] {
    this.reportMistake(`unknown hotkey "${text}"; expected keys such as Ctrl+Y, Ctrl+Shift+Z`);
    return [];
  }
}
