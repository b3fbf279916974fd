import { type Element, Float } from "../../layout/index.ts";
import { bindPointerButton } from "../controls/key-field.ts";
import { controlOf } from "../controls/table.ts";
import { LEFT_BUTTON } from "./input.ts";
import { hoveredKeys, pick, takesPointerEvents, takesPresses } from "./picking.ts";
import { isFocusable } from "./survey.ts";
import type { Turn } from "./turn.ts";

/** 0 for left, 1 for right, 2 for middle: the first of them in a mask. */
const firstButton = (mask: number): number => Math.log2(mask & -mask);

export function handlePointer(turn: Turn): void {
  const { memory, input, survey } = turn.frame;
  memory.hovered = hoveredKeys(turn.scope, input);
  memory.leftIsDown = (input.buttons & LEFT_BUTTON) !== 0;
  if (input.wentDown & LEFT_BUTTON && survey.modal && !survey.modal.contains(input.x, input.y)) {
    memory.pressed = undefined;
    turn.raise(survey.modal, "close");
  } else if (memory.barDrag) return;
  else if (memory.listening !== undefined && input.wentDown) bindPointerButton(turn, firstButton(input.wentDown));
  else {
    raisePointerEvents(turn);
    handlePress(turn);
  }
}

function raisePointerEvents(turn: Turn): void {
  const { memory, input } = turn.frame;
  const moved = input.dx !== 0 || input.dy !== 0;
  const target = moved || input.wentDown || input.wheel ? pick(turn.scope, input, takesPointerEvents) : undefined;
  const raise = (element: Element | undefined, name: string, button: number): void => {
    if (!element) return;
    const [x, y, dx, dy] = [
      new Float(input.x - element.x),
      new Float(input.y - element.y),
      new Float(input.dx),
      new Float(input.dy),
    ];
    turn.raiseFields(element, name, { x, y, dx, dy, button, wheel: new Float(input.wheel) });
  };
  if (memory.capture) {
    const { key, button } = memory.capture;
    const captor = turn.elementWithKey(key);
    if (moved) for (const name of ["pointermove", "drag"]) raise(captor, name, button);
    if (input.buttons === 0) {
      raise(captor, "pointerup", button);
      memory.capture = undefined;
    }
  } else if (target && input.wentDown) {
    memory.capture = { key: target.key, button: firstButton(input.wentDown) };
    raise(target, "pointerdown", memory.capture.button);
  } else if (moved) raise(target, "pointermove", 0);
  if (input.wheel !== 0) raise(target, "wheel", 0);
}

/** A click is reported on release, if the pointer is then over the element that was pressed. */
function handlePress(turn: Turn): void {
  const { memory, input } = turn.frame;
  if (input.wentDown & LEFT_BUTTON) {
    const target = pick(turn.scope, input, takesPresses);
    memory.pressed = target?.key;
    if (target && isFocusable(target)) memory.giveFocus(target.key, false);
    turn.raise(target, "down");
    if (target) controlOf(target).drag?.(target, turn);
  }
  const pressed = turn.elementWithKey(memory.pressed);
  if (pressed && memory.leftIsDown) controlOf(pressed).drag?.(pressed, turn);
  if (input.cameUp & LEFT_BUTTON) {
    turn.raise(pressed, "up");
    if (pressed?.enabled && pick(turn.scope, input, takesPresses) === pressed)
      controlOf(pressed).activate?.(pressed, turn, "click");
    memory.pressed = undefined;
  }
}

/** In every frame that has a held element, the first included. */
export function handleHold(turn: Turn): void {
  const { memory, time } = turn.frame;
  const key = (memory.leftIsDown ? memory.pressed : undefined) ?? memory.keyHeld;
  const { since = time, lastTime = time } = memory.hold && memory.hold.key === key ? memory.hold : {};
  memory.hold = key === undefined ? undefined : { key, since, lastTime: time };
  turn.raiseFields(turn.elementWithKey(key), "hold", { dt: new Float(time - lastTime), t: new Float(time - since) });
}
