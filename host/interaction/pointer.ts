import { type Element, Float } from "../../layout/index.ts";
import { controlOf } from "../controls/control.ts";
import { bindPointerButton } from "../controls/key-field.ts";
import { pressInMenu } from "../controls/text-menu.ts";
import { LEFT_BUTTON, RIGHT_BUTTON } from "./input.ts";
import type { InputPass } from "./input-pass.ts";
import { hoveredKeys, pick, takesPointerEvents, takesPresses } from "./picking.ts";
import { isFocusable } from "./tree-index.ts";

/** The first button in a mask: 0 for left, 1 for right and 2 for middle. */
const firstButton = (mask: number): number => Math.log2(mask & -mask);

export function handlePointer(pass: InputPass): void {
  const { memory, input, tree } = pass;
  memory.hovered = hoveredKeys(pass);
  memory.leftIsDown = (input.buttons & LEFT_BUTTON) !== 0;
  if (input.wentDown & LEFT_BUTTON && tree.modal && !tree.modal.contains(input.x, input.y)) {
    memory.pressed = undefined;
    pass.queue.raise(tree.modal, "close");
  } else if (memory.barDrag) return;
  else if (memory.listening !== undefined && input.wentDown) bindPointerButton(pass, firstButton(input.wentDown));
  else {
    raisePointerEvents(pass);
    if (!takeMenuPress(pass)) handlePress(pass);
  }
}

function raisePointerEvents(pass: InputPass): void {
  const { memory, input } = pass;
  const moved = input.dx !== 0 || input.dy !== 0;
  const target = moved || input.wentDown || input.wheel ? pick(pass, takesPointerEvents) : undefined;
  const raise = (element: Element | undefined, name: string, button: number): void => {
    if (!element) return;
    const [x, y, dx, dy] = [
      new Float(input.x - element.x),
      new Float(input.y - element.y),
      new Float(input.dx),
      new Float(input.dy),
    ];
    pass.queue.raiseFields(element, name, { x, y, dx, dy, button, wheel: new Float(input.wheel) });
  };
  if (memory.capture) {
    const { key, button } = memory.capture;
    const captor = pass.tree.withKey(key);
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

/** Opens and closes the menu of text fields. Gives whether the menu took a left press, which then does nothing else. */
function takeMenuPress(pass: InputPass): boolean {
  const { input, memory } = pass;
  if (input.wentDown & LEFT_BUTTON && pressInMenu(pass)) return true;
  if (!(input.wentDown & RIGHT_BUTTON)) return false;
  memory.editing.menu = undefined;
  let owner = pick(pass, takesPresses);
  while (owner && !controlOf(owner).openMenu) owner = owner.parent;
  if (owner?.enabled) controlOf(owner).openMenu?.(owner, pass);
  return false;
}

/** A click is reported on release, if the pointer is then over the element that was pressed. */
function handlePress(pass: InputPass): void {
  const { memory, input } = pass;
  if (input.wentDown & LEFT_BUTTON) {
    const target = pick(pass, takesPresses);
    memory.pressed = target?.key;
    if (target && isFocusable(target)) memory.giveFocus(target.key, false);
    pass.queue.raise(target, "down");
    if (target) controlOf(target).press?.(target, pass);
  }
  const pressed = pass.tree.withKey(memory.pressed);
  if (pressed && memory.leftIsDown) controlOf(pressed).drag?.(pressed, pass);
  if (input.cameUp & LEFT_BUTTON) {
    pass.queue.raise(pressed, "up");
    if (pressed?.enabled && pick(pass, takesPresses) === pressed) controlOf(pressed).activate?.(pressed, pass, "click");
    memory.pressed = undefined;
  }
}

/** Raises `hold` in every frame that has a held element, the first included. */
export function handleHold(pass: InputPass): void {
  const { memory, time } = pass;
  const key = (memory.leftIsDown ? memory.pressed : undefined) ?? memory.keyHeld;
  const { since = time, lastTime = time } = memory.hold && memory.hold.key === key ? memory.hold : {};
  memory.hold = key === undefined ? undefined : { key, since, lastTime: time };
  pass.queue.raiseFields(pass.tree.withKey(key), "hold", {
    dt: new Float(time - lastTime),
    t: new Float(time - since),
  });
}
