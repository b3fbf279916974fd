import type { RobotCommand } from "../command.ts";
import { FPS_COMMAND } from "./fps.ts";
import { GAME_COMMANDS } from "./game.ts";
import { INPUT_COMMANDS } from "./input.ts";
import { KEY_COMMANDS } from "./key.ts";
import { MOUSE_COMMANDS } from "./mouse.ts";
import { READBACK_COMMANDS } from "./readback.ts";
import { UI_COMMANDS } from "./ui.ts";
import { WINDOW_COMMANDS } from "./window.ts";

export const BUILT_IN_COMMANDS: readonly RobotCommand[] = [
  ...WINDOW_COMMANDS,
  FPS_COMMAND,
  ...GAME_COMMANDS,
  ...UI_COMMANDS,
  ...READBACK_COMMANDS,
  ...INPUT_COMMANDS,
  ...MOUSE_COMMANDS,
  ...KEY_COMMANDS,
];
