import { linkedBarOf } from "../../client/capture/scrolling.ts";
import { lineHeightOf } from "../../client/robot/choose.ts";
import { isKind } from "../../client/robot/kinds.ts";
import type { InputState } from "../../client/robot/read-state.ts";
import { rootOf, type UiNode } from "../../client/robot/ui-tree.ts";
import { shownScenes } from "../../client/robot/view.ts";
import { keyAt, keyNamed, modifierNamed, modifierOf } from "../../engine/input/keys.ts";
import { isForTheEngine, type Trigger, writeKeys } from "../../engine/reactions/reactions.ts";
import { getOrAdd } from "../../protocol/maps.ts";
import { commandNamed } from "../../protocol/robot/commands.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import type { Inventory } from "./inventory.ts";
import type { Sighting } from "./looks.ts";
import type { FieldValues, RecordedNode } from "./recording.ts";
import { TypedText } from "./typed-text.ts";

/** What a request means to the game: the trigger that the fake will see for it, and what its widgets will do themselves. */
export interface ClientAction {
  readonly trigger?: Trigger;
  readonly scene?: string | undefined;
  readonly isIncidental?: boolean;
  readonly given?: FieldValues;
  /** The combo box that it may change, and either the line that was clicked or the arrow keys' steps down. */
  readonly combo?: { readonly node: RecordedNode; readonly line?: number; readonly steps?: number };
  /** The fake's engine obeys this text by itself, so the elements that it names need no reaction. */
  readonly obeyed?: string;
}

const DOUBLE_CLICK_MS = 300;
const POP_UP_LINE_HEIGHT = 20;
const OTHER_BUTTONS: Record<string, "right" | "middle"> = { right: "right", 2: "right", middle: "middle", 3: "middle" };

/** Works out what the client's requests mean, from the look just before each. */
export class ActionReader {
  readonly #inventory: Inventory;
  /** The latest engine selects an edit box's text when a click gives it the focus. */
  readonly #selectsOnClick: boolean;
  readonly #texts = new Map<string, TypedText>();
  #pressed: string | undefined;
  #lastEdit: { name: string; clickedAtMs: number } | undefined;
  #combo: { node: RecordedNode; steps: number } | undefined;

  constructor(inventory: Inventory, selectsOnClick: boolean) {
    this.#inventory = inventory;
    this.#selectsOnClick = selectsOnClick;
  }

  read({ command, params }: WireRequest, window: string, before: Sighting, atMs: number): ClientAction {
    const state = before.states.get(window);
    const param = (name: string) => params.get(name) ?? "";
    if (command === "signal") return this.#signal(param("EVENT"), Number(param("TAG")) || 0, before);
    if (command === "cmd") return { trigger: { cmd: param("TEXT") }, obeyed: param("TEXT") };
    if (!commandNamed(command))
      return { trigger: { command, ...(params.size > 0 && { params: Object.fromEntries(params) }) } };
    if (!state) return {};
    if (command === "key.type") return this.#edit(state, before, (text) => text.type(param("TEXT"))) ?? {};
    if (command === "key.tap" || command === "key.down") return this.#key(param, state, before, window);
    if (!/^mouse\.(down|up|click)$/.test(command)) return {};
    const under = before.nodes.get(state.under?.toLowerCase() ?? "");
    const button = OTHER_BUTTONS[param("BUTTON").toLowerCase()];
    if (command !== "mouse.up") this.#pressed = under?.name;
    if (!under?.enabled || under.name !== this.#pressed) return {};
    const actsOnPress = !button && isKind(under, "checkbox", "radio", "toggle", "list", "combo", "edit");
    if (command === (actsOnPress ? "mouse.up" : "mouse.down")) return {};
    if (!button && isKind(under, "list")) return this.#pickLine(under, state.position?.y ?? 0);
    if (!button && isKind(under, "edit")) this.#clickEdit(under.name, state, atMs);
    return this.#click(under, button);
  }

  /** The game has been seen to change an edit box's text. */
  replaceText(name: string, text: string): void {
    const typed = this.#textOf(name);
    typed.text = text;
    typed.moveToEnd();
  }

  #signal(path: string, tag: number, before: Sighting): ClientAction {
    const clicked = before.nodes.get(/^UI\\Click\\(.+)$/i.exec(path)?.[1]?.toLowerCase() ?? "");
    if (clicked) return clicked.visible && clicked.enabled ? this.#click(clicked) : {};
    const state = before.states.get("");
    if (/^KBD\\UniChar$/i.test(path) && state)
      return this.#edit(state, before, (text) => text.type(String.fromCharCode(tag))) ?? {};
    if (/^(KBD|UI\\(Cmd|SetFocus))\b/i.test(path)) return { obeyed: path };
    return { trigger: { signal: path, ...(tag !== 0 && { tag }) }, isIncidental: isForTheEngine(path) };
  }

  #click(live: UiNode, button?: "right" | "middle"): ClientAction {
    const node = this.#inventory.element(live.name);
    if (!node) return {};
    const action = { trigger: { click: node.name, ...(button && { button }) }, scene: rootOf(node).name };
    if (isKind(node, "combo")) this.#combo = { node, steps: 0 };
    if (button || !isKind(node, "button", "menuitem", "checkbox", "radio", "toggle"))
      return { ...action, isIncidental: true };
    const field = `${node.name}.value`;
    const flips = isKind(node, "checkbox", "radio", "toggle") && !isKind(node.parent, "group");
    return flips ? { ...action, given: { [field]: !this.#inventory.current.get(field) } } : action;
  }

  #pickLine(list: UiNode, y: number): ClientAction {
    if (list.name === "_ComboBoxPopUp") {
      return this.#combo
        ? { combo: { node: this.#combo.node, line: Math.floor((y - list.y) / POP_UP_LINE_HEIGHT) } }
        : {};
    }
    const [node, bar] = [this.#inventory.element(list.name), linkedBarOf(list)];
    if (!node || !bar) return {};
    const scroll = bar.details?.scroll;
    const lineHeight = scroll ? lineHeightOf(scroll) : POP_UP_LINE_HEIGHT;
    const offset = scroll ? ((y - list.y) * scroll.pageSize) / bar.height + scroll.value : y - list.y;
    const line = Math.floor(offset / lineHeight) + 1;
    const field = `${node.name}.value`;
    if (offset >= (scroll?.max ?? Infinity) || line === this.#inventory.current.get(field)) return {};
    return { trigger: { change: node.name }, scene: rootOf(node).name, given: { [field]: line } };
  }

  #clickEdit(name: string, { focus }: InputState, atMs: number): void {
    const text = this.#textOf(this.#inventory.element(name)?.name ?? name);
    const isDouble = this.#lastEdit?.name === name && atMs - this.#lastEdit.clickedAtMs <= DOUBLE_CLICK_MS;
    if (isDouble || (this.#selectsOnClick && focus !== name)) text.selectAll();
    else text.moveToEnd();
    this.#lastEdit = { name, clickedAtMs: atMs };
  }

  #key(param: (name: string) => string, state: InputState, before: Sighting, window: string): ClientAction {
    const key = param("KEY") ? keyNamed(param("KEY")) : keyAt(Number(param("SCAN")));
    if (!key || modifierOf(key)) return {};
    const held = [...param("MODS").split(/[+,]/), ...state.keys].map((name) => modifierNamed(name.trim()));
    const keys = writeKeys(
      key.name,
      held.reduce((bits, each) => bits | (each ? modifierOf(each) : 0), 0),
    );
    const focus = before.nodes.get(state.focus?.toLowerCase() ?? "");
    if (focus && key.name === "Tab") {
      this.#lastEdit = undefined;
      return {};
    }
    let isConsumed = false;
    const edited = this.#edit(state, before, (text) => {
      isConsumed = text.press(keys);
    });
    if (edited && isConsumed) return edited;
    const activates = ["Enter", "NumEnter", "Space"].includes(key.name);
    const combo = isKind(focus, "combo") && this.#inventory.element(focus?.name);
    if (combo && (activates || ["Up", "Down"].includes(key.name)))
      return this.#comboKey(combo, key.name, focus?.children.length === 0);
    if (combo && key.name === "Escape" && focus?.children.length === 0) return {};
    if (focus && activates && isKind(focus, "button", "checkbox", "radio", "toggle")) return this.#click(focus);
    const pointed = focus ?? before.nodes.get(state.under?.toLowerCase() ?? "");
    const scene = window
      ? pointed && rootOf(pointed).name
      : (before.view.modal ?? shownScenes(before.view.scenes)[0]?.name);
    const place = edited && activates ? this.#inventory.element(focus?.name)?.name : scene;
    return { trigger: { key: keys, ...(place && { in: place }) }, scene };
  }

  /** While a combo box is open, the arrow keys only move its highlight, and Enter then chooses that line. */
  #comboKey(node: RecordedNode, key: string, isOpen: boolean): ClientAction {
    const step = { Up: -1, Down: 1 }[key] ?? 0;
    if (!isOpen || this.#combo?.node !== node) this.#combo = { node, steps: 0 };
    if (!isOpen) return step ? { combo: { node, steps: step } } : {};
    this.#combo.steps += step;
    return step ? {} : { combo: this.#combo };
  }

  /** Undefined if no edit box has the focus. */
  #edit({ focus }: InputState, before: Sighting, change: (text: TypedText) => void): ClientAction | undefined {
    const node = this.#inventory.element(focus);
    if (!focus || !node || !isKind(before.nodes.get(focus.toLowerCase()), "edit")) return undefined;
    const typed = this.#textOf(node.name);
    // A box that got the focus in any other way than by a click has all its text selected.
    if (this.#lastEdit?.name !== focus) typed.selectAll();
    this.#lastEdit = { name: focus, clickedAtMs: -Infinity };
    const was = typed.text;
    change(typed);
    // The box may have had a text from the start, which the keys have now deleted.
    const isIncidental = typed.text === was;
    return {
      trigger: { change: node.name },
      scene: rootOf(node).name,
      isIncidental,
      given: { [`${node.name}.text`]: typed.text },
    };
  }

  #textOf(name: string): TypedText {
    return getOrAdd(this.#texts, name, () => new TypedText());
  }
}
