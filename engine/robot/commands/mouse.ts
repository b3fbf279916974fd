import { Refusal } from "../../../protocol/refusal.ts";
import { strictInteger } from "../../../protocol/robot/numbers.ts";
import { BUTTONS, type Button, buttonNumber, type Operation } from "../../input/operation.ts";
import type { CommandHandler, CommandHandlers } from "../command.ts";
import type { Params } from "../params.ts";
import { queueInput, virtualWindow } from "./input-support.ts";

/** The move that `X` and `Y` ask for, if they are given. */
function moveFirst(params: Params): Operation[] {
  if (!params.hasPoint()) return [];
  const [x, y] = [strictInteger(params.text("X")), strictInteger(params.text("Y"))];
  if (x === undefined || y === undefined) throw new Refusal("X and Y should be integers");
  return [{ kind: "move", x, y, space: params.space() }];
}

function readButton(params: Params): Button {
  const name = params.text("BUTTON").toLowerCase() || "left";
  const button = BUTTONS.find((each) => name === each || name === String(buttonNumber(each)));
  if (!button) throw new Refusal(`unknown BUTTON: ${name} (expected left, right or middle)`);
  return button;
}

/** A command that takes a button through the given states, `true` being down. */
function buttonCommand(states: readonly boolean[]): CommandHandler {
  return (context, { params }) => {
    const button = readButton(params);
    const move = moveFirst(params);
    const window = virtualWindow(context, params);
    const held = window.input.requested.buttons.includes(button);
    if (held === states[0]) throw new Refusal(`button is ${held ? "already" : "not"} down: ${params.text("BUTTON")}`);
    const changes = states.map((down): Operation => ({ kind: "button", button, down }));
    return queueInput(context, window, params, [...move, ...changes]);
  };
}

export const MOUSE_COMMANDS = {
  "mouse.move"(context, { params }) {
    const move = moveFirst(params);
    if (move.length === 0) throw new Refusal("X and Y parameters required");
    return queueInput(context, virtualWindow(context, params), params, move);
  },
  "mouse.down": buttonCommand([true]),
  "mouse.up": buttonCommand([false]),
  "mouse.click": buttonCommand([true, false]),
  "mouse.wheel"(context, { params }) {
    const delta = strictInteger(params.text("DELTA"));
    if (!delta) {
      throw new Refusal("DELTA should be a non-zero integer (120 per notch, positive - away from the user)");
    }
    const move = moveFirst(params);
    return queueInput(context, virtualWindow(context, params), params, [...move, { kind: "wheel", delta }]);
  },
} satisfies CommandHandlers;
