import { Refusal } from "../../../protocol/refusal.ts";
import type { RobotCommand } from "../command.ts";
import { awaitTicket, inputState, QUEUE_PARAMS, queueInput, targetWindow, WINDOW_PARAM } from "./input-support.ts";

export const INPUT_COMMANDS: readonly RobotCommand[] = [
  {
    name: "input.mode",
    description: "Gives a window's mouse and keyboard to the robot, or back. A change of mode resets the input.",
    params: { MODE: "`virtual` or `physical`; required", ...QUEUE_PARAMS },
    run(game, { params }) {
      const mode = params.text("MODE").toLowerCase();
      if (mode !== "virtual" && mode !== "physical") throw new Refusal("MODE should be virtual or physical");
      return queueInput(game, targetWindow(game, params), params, [{ kind: "mode", mode }]);
    },
  },
  {
    name: "input.reset",
    description: "Ends the gesture without a click and releases every button and key. Does nothing in physical mode.",
    params: QUEUE_PARAMS,
    run(game, { params }) {
      const window = targetWindow(game, params);
      if (window.input.requested.mode === "physical") return inputState(game, window);
      return queueInput(game, window, params, [{ kind: "reset" }]);
    },
  },
  {
    name: "input.state",
    description: "Reports a window's input state at once.",
    params: WINDOW_PARAM,
    run: (game, { params }) => inputState(game, targetWindow(game, params)),
  },
  {
    name: "input.wait",
    description: "Answers once everything queued for the window has been applied.",
    params: WINDOW_PARAM,
    run(game, { params }) {
      const window = targetWindow(game, params);
      return window.input.queued > 0 ? awaitTicket(game, window, window.input.lastTicket) : inputState(game, window);
    },
  },
];
