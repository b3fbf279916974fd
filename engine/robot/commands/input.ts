import { Refusal } from "../../../protocol/refusal.ts";
import type { CommandHandlers } from "../command.ts";
import { awaitTicket, inputState, queueInput, targetWindow } from "./input-support.ts";

export const INPUT_COMMANDS = {
  "input.mode"(context, { params }) {
    const mode = params.text("MODE").toLowerCase();
    if (mode !== "virtual" && mode !== "physical") throw new Refusal("MODE should be virtual or physical");
    return queueInput(context, targetWindow(context, params), params, [{ kind: "mode", mode }]);
  },
  "input.reset"(context, { params }) {
    const window = targetWindow(context, params);
    if (window.input.requested.mode === "physical") return inputState(context, window);
    return queueInput(context, window, params, [{ kind: "reset" }]);
  },
  "input.state": (context, { params }) => inputState(context, targetWindow(context, params)),
  "input.wait"(context, { params }) {
    const window = targetWindow(context, params);
    return window.input.queued > 0
      ? awaitTicket(context, window, window.input.lastTicket)
      : inputState(context, window);
  },
} satisfies CommandHandlers;
