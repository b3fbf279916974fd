import type { CommandName, KnownCommand } from "../../../protocol/robot/commands.ts";
import type { CommandHandler, RobotCommand } from "../command.ts";
import { EXTENSION_HANDLERS } from "./extensions.ts";
import { FPS_COMMANDS } from "./fps.ts";
import { GAME_COMMANDS } from "./game.ts";
import { INPUT_COMMANDS } from "./input.ts";
import { KEY_COMMANDS } from "./key.ts";
import { MOUSE_COMMANDS } from "./mouse.ts";
import { READBACK_COMMANDS } from "./readback.ts";
import { UI_COMMANDS } from "./ui.ts";
import { WINDOW_COMMANDS } from "./window.ts";

/** These commands only queue input, which a later frame applies. */
const QUEUEING = { ...INPUT_COMMANDS, ...MOUSE_COMMANDS, ...KEY_COMMANDS };

const HANDLERS: Readonly<Record<CommandName, CommandHandler>> = {
  ...WINDOW_COMMANDS,
  ...FPS_COMMANDS,
  ...GAME_COMMANDS,
  ...UI_COMMANDS,
  ...READBACK_COMMANDS,
  ...QUEUEING,
  ...EXTENSION_HANDLERS,
};

/** Joins a command's description, which the protocol's list has, to its handler. */
export function implemented({ name, description, params, effect }: KnownCommand & { name: CommandName }): RobotCommand {
  const writes = effect === "changes" && !(name in QUEUEING) ? "writes" : undefined;
  return { name, description, params, picture: name in READBACK_COMMANDS ? "reads" : writes, run: HANDLERS[name] };
}
