import type { KeyEvent } from "../input/devices.ts";
import type { HotKey } from "../input/hot-key.ts";

/** An `<action>` as it was last built. */
export interface SceneAction<User> {
  readonly id: string;
  /** As written, with its mnemonic's `&`. */
  readonly caption: string;
  readonly hint: string;
  /** Its first hot key, as written. */
  readonly shortcut: string;
  readonly hotKeys: readonly HotKey[];
  readonly enabled: boolean;
  readonly checked: boolean;
  readonly mark: string;
  /** `user` is the button or the line that was clicked, if one was. */
  run(user: User | undefined): void;
}

/** A scene's actions, and the widgets that use them. It is generic only so that this file need not import `Widget`. */
export class SceneActions<User extends { followAction?(): void }> {
  /** By the widget of the tag that declares each, in the order they were declared. */
  readonly #declared = new Map<User, SceneAction<User>>();
  /** The actions and their users, by the action's id in lower case. */
  readonly #byId = new Map<string, SceneAction<User>>();
  readonly #users = new Map<string, Set<User>>();

  find(id: string): SceneAction<User> | undefined {
    return this.#byId.get(id.toLowerCase());
  }

  /** The first action that has the pressed key, with exactly its modifiers. */
  withHotKey({ key, modifiers }: KeyEvent): SceneAction<User> | undefined {
    const matches = (hotKey: HotKey) => hotKey.code === key.code && hotKey.modifiers === modifiers;
    return [...this.#declared.values()].find(({ hotKeys }) => hotKeys.some(matches));
  }

  /** Replaces what a tag declares. Undefined withdraws it. */
  declare(tag: User, action: SceneAction<User> | undefined): void {
    const before = this.#declared.get(tag);
    if (action) this.#declared.set(tag, action);
    else this.#declared.delete(tag);
    if (before && this.find(before.id) === before) this.#byId.delete(before.id.toLowerCase());
    if (action) this.#byId.set(action.id.toLowerCase(), action);
    for (const id of new Set([before?.id, action?.id])) {
      for (const user of (id && this.#users.get(id.toLowerCase())) || []) user.followAction?.();
    }
  }

  /** Moves a widget from the users of one id to those of another. An empty id is none. */
  changeUse(user: User, from: string, to: string): void {
    const [oldKey, key] = [from.toLowerCase(), to.toLowerCase()];
    this.#users.get(oldKey)?.delete(user);
    if (this.#users.get(oldKey)?.size === 0) this.#users.delete(oldKey);
    if (key) this.#users.set(key, (this.#users.get(key) ?? new Set<User>()).add(user));
  }
}
