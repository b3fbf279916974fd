import type { Element } from "../../layout/index.ts";
import { listenForKey } from "../controls/key-field.ts";
import { commitAbandonedDraft } from "../controls/number-field.ts";
import { controlOf } from "../controls/table.ts";
import { isInside } from "./survey.ts";
import type { Turn } from "./turn.ts";

/** `wasListening` is false for a key field that a click of this very frame set listening. */
export function handleKeys(turn: Turn, wasListening: boolean): void {
  const { memory, input, survey } = turn.frame;
  const { modal } = survey;
  const focusList = survey.focusable.filter((element) => element.enabled && (!modal || isInside(element, modal)));
  const listener = focusList.find(({ key }) => key === memory.listening);
  if (listener) {
    if (wasListening) listenForKey(listener, turn);
    return;
  }
  memory.listening = undefined;
  if (input.keys.has("escape")) turn.raise(modal, "close");

  // It stays the one that takes this frame's keys, even though the focus moves on.
  const focused = focusList.find(({ key }) => key === memory.focus) ?? autofocus(turn, focusList);
  moveFocus(turn, focusList, focused);
  commitAbandonedDraft(turn);
  if (!focused) return;
  handleHoldButton(turn, focused);

  const control = controlOf(focused);
  if (input.keys.has("enter") || (input.keys.has("space") && !control.typesSpaces))
    control.activate?.(focused, turn, "key");
  if (input.keys.has("left")) control.step?.(focused, turn, -1);
  if (input.keys.has("right")) control.step?.(focused, turn, 1);
  if (input.text !== "" || input.keys.has("backspace")) control.type?.(focused, turn);
}

/** Tried in every frame in which the focus is absent, not only the first. */
function autofocus({ frame }: Turn, focusList: readonly Element[]): Element | undefined {
  const element = focusList.find(({ attributes }) => attributes.flag("autofocus"));
  if (element) frame.memory.giveFocus(element.key, false);
  return element;
}

/** There is no spatial navigation: the arrows walk the same list as Tab. */
function moveFocus({ frame }: Turn, focusList: readonly Element[], focused: Element | undefined): void {
  const { keys, shift } = frame.input;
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
    frame.memory.giveFocus(current?.key, true);
  }
}

function handleHoldButton(turn: Turn, focused: Element): void {
  const { memory, input } = turn.frame;
  if (memory.keyHeld !== undefined && (input.holdButton === "came up" || memory.keyHeld !== focused.key)) {
    turn.raise(turn.elementWithKey(memory.keyHeld), "up");
    memory.keyHeld = undefined;
  }
  if (input.holdButton === "went down") {
    memory.keyHeld = focused.key;
    turn.raise(focused, "down");
  }
}
