import { Refusal } from "../../../protocol/refusal.ts";
import { isMainWindow } from "../../../protocol/robot/commands.ts";
import { fieldLines } from "../../../protocol/robot/write-answers.ts";
import { BUTTONS, type Operation } from "../../input/operation.ts";
import type { GameWindow } from "../../window/window.ts";
import { type Body, type CommandContext, type Outcome, postponeUntil } from "../command.ts";
import type { Params } from "../params.ts";

export function targetWindow(context: CommandContext, params: Params): GameWindow {
  const name = params.text("WINDOW");
  const window = isMainWindow(name) ? context.game.main : context.game.findWindow(name);
  if (!window?.isOpen) throw new Refusal(`window not found: ${name}`);
  return window;
}

export function virtualWindow(context: CommandContext, params: Params): GameWindow {
  const window = targetWindow(context, params);
  if (window.input.requested.mode === "virtual") return window;
  throw new Refusal("virtual input is off: send input.mode with MODE: virtual first");
}

/** Queues the operations and answers as `WAIT` says. */
export function queueInput(
  context: CommandContext,
  window: GameWindow,
  params: Params,
  operations: readonly Operation[],
): Outcome {
  const waits = params.text("WAIT") ? params.yesOrNo("WAIT") : true;
  if (waits === undefined) throw new Refusal("WAIT should be yes or no");
  const ticket = window.input.enqueue(operations);
  return waits ? awaitTicket(context, window, ticket) : inputState(context, window, { ticket, state: "queued" });
}

export function awaitTicket(context: CommandContext, window: GameWindow, ticket: number): Outcome {
  // A window that closes and opens again has a new queue, so hold on to this one.
  const { input } = window;
  const answer = () => {
    if (input.appliedTicket < ticket) throw new Refusal("window closed before the input was applied");
    return inputState(context, window, { ticket, state: "done" });
  };
  return postponeUntil(() => input.closed || input.appliedTicket >= ticket, answer, { blocking: true });
}

export function inputState(
  context: CommandContext,
  window: GameWindow,
  progress?: { ticket: number; state: string },
): Body {
  const { held, position, under, focus, frame } = window.input.published;
  const keys = context.dialect.sortsHeldKeys ? held.keys.toSorted((a, b) => a.scancode - b.scancode) : held.keys;
  return fieldLines({
    window: window === context.game.main ? "main" : window.name,
    ticket: progress?.ticket,
    state: progress?.state,
    mode: held.mode,
    position: position ? `${position.x},${position.y}` : "outside",
    buttons: BUTTONS.filter((button) => held.buttons.includes(button)).join(",") || "none",
    under: under?.name ?? "(none)",
    underClass: under?.className,
    keys: keys.map((key) => key.name).join(",") || "none",
    focus: focus?.name ?? "(none)",
    focusClass: focus?.className,
    queued: window.input.queued,
    frame,
  });
}
