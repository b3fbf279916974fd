import { Refusal } from "../../../protocol/refusal.ts";
import type { CommandRunner } from "../command.ts";
import { awaitTicket, inputState, queueInput, targetWindow } from "./input-support.ts";

export const INPUT_COMMANDS: readonly CommandRunner[] = [
  {
    name: "input.mode",
    run(game, { params }) {
      const mode = params.text("MODE").toLowerCase();
      if (mode !== "virtual" && mode !== "physical") throw new Refusal("MODE should be virtual or physical");
      return queueInput(game, targetWindow(game, params), params, [{ kind: "mode", mode }]);
    },
  },
  {
    name: "input.reset",
    run(game, { params }) {
      const window = targetWindow(game, params);
      if (window.input.requested.mode === "physical") return inputState(game, window);
      return queueInput(game, window, params, [{ kind: "reset" }]);
    },
  },
  {
    name: "input.state",
    run: (game, { params }) => inputState(game, targetWindow(game, params)),
  },
  {
    name: "input.wait",
    run(game, { params }) {
      const window = targetWindow(game, params);
      return window.input.queued > 0 ? awaitTicket(game, window, window.input.lastTicket) : inputState(game, window);
    },
  },
];
