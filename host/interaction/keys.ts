import type { Element } from "../../layout/index.ts";
import { controlOf } from "../controls/control.ts";
import { listenForKey } from "../controls/key-field.ts";
import { commitAbandonedDraft } from "../controls/number-field.ts";
import type { InputPass } from "./input-pass.ts";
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
}

/** Autofocus is tried in every frame in which the focus is absent, not only the first. */
function autofocus(pass: InputPass, focusList: readonly Element[]): Element | undefined {
  const element = focusList.find(({ attributes }) => attributes.flag("autofocus"));
  if (element) pass.memory.giveFocus(element.key, false);
  return element;
}

/** There is no spatial navigation: the arrows walk the same list as Tab. */
function moveFocus(pass: InputPass, focusList: readonly Element[], focused: Element | undefined): void {
  const { keys, shift } = pass.input;
  const sideways = !focused || !controlOf(focused).step;
  const moves = [
    keys.has("tab") && (shift ? -1 : 1),
    (keys.has("up") || (sideways && keys.has("left"))) && -1,
    (keys.has("down") || (sideways && keys.has("right"))) && 1,
  ];
  let current = focused;
  for (const step of moves) {
    if (step === false || focusList.length === 0) continue;
    current = current
      ? focusList.at((focusList.indexOf(current) + step) % focusList.length)
      : focusList.at(Math.min(step, 0));
    pass.memory.giveFocus(current?.key, true);
  }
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
