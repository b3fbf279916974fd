import type { Element } from "../../layout/index.ts";
import { controlOf } from "../controls/control.ts";
import { listenForKey } from "../controls/key-field.ts";
import { commitAbandonedDraft } from "../controls/number-field.ts";
import type { InputPass } from "./input-pass.ts";
import { targetAmongTabs } from "./tabs.ts";
import { isInside } from "./tree-index.ts";

/** `wasListening` is false for a key field that a click of this very frame set listening. */
export function handleKeys(pass: InputPass, wasListening: boolean): void {
  const { memory, input, tree } = pass;
  const { modal } = tree;
  const focusList = tree.focusable.filter((element) => element.enabled && (!modal || isInside(element, modal)));
  const listener = focusList.find(({ key }) => key === memory.listening);
  if (listener) {
    if (wasListening) listenForKey(listener, pass);
    return;
  }
  memory.listening = undefined;
  if (input.keys.has("escape")) pass.queue.raise(modal, "close");

  // This element takes the frame's keys, even if one of them moves the focus on.
  const focused = focusList.find(({ key }) => key === memory.focus) ?? autofocus(pass, focusList);
  moveFocus(pass, focusList, focused);
  commitAbandonedDraft(pass);
  if (!focused) return;
  handleHoldButton(pass, focused);

  const control = controlOf(focused);
  if (input.keys.has("enter") || (input.keys.has("space") && !control.typesSpaces))
    control.activate?.(focused, pass, "key");
  if (input.keys.has("left")) control.step?.(focused, pass, -1);
  if (input.keys.has("right")) control.step?.(focused, pass, 1);
  if (input.text !== "" || input.keys.has("backspace")) control.type?.(focused, pass);
  control.edit?.(focused, pass);
}

/** Autofocus is tried in every frame in which the focus is absent, not only the first. */
function autofocus(pass: InputPass, focusList: readonly Element[]): Element | undefined {
  const element = focusList.find(({ attributes }) => attributes.flag("autofocus"));
  if (element) pass.memory.giveFocus(element.key, false);
  return element;
}

/** There is no spatial navigation: outside a strip of tabs, the arrows walk the same list as Tab. */
function moveFocus({ input, memory }: InputPass, focusList: readonly Element[], focused: Element | undefined): void {
  const { step, edit } = focused ? controlOf(focused) : {};
  const usable = step || edit ? (["up", "down"] as const) : (["up", "down", "right", "left"] as const);
  const arrows = usable.filter((arrow) => input.keys.has(arrow));
  let current = focused;
  const moveBy = (distance: -1 | 1): void => {
    if (focusList.length === 0) return;
    current = focusList.at(
      current ? (focusList.indexOf(current) + distance) % focusList.length : Math.min(distance, 0),
    );
    memory.giveFocus(current?.key, true);
  };
  if (input.keys.has("tab")) moveBy(input.shift ? -1 : 1);
  const target = focused && arrows[0] && targetAmongTabs(arrows[0], focused, focusList);
  if (target) memory.giveFocus(target.key, true);
  if (!target && (arrows.includes("up") || arrows.includes("left"))) moveBy(-1);
  if (!target && (arrows.includes("down") || arrows.includes("right"))) moveBy(1);
}

function handleHoldButton(pass: InputPass, focused: Element): void {
  const { memory, input } = pass;
  if (memory.keyHeld !== undefined && (input.holdButton === "came up" || memory.keyHeld !== focused.key)) {
    pass.queue.raise(pass.tree.withKey(memory.keyHeld), "up");
    memory.keyHeld = undefined;
  }
  if (input.holdButton === "went down") {
    memory.keyHeld = focused.key;
    pass.queue.raise(focused, "down");
  }
}
