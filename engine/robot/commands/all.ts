import { BUILT_IN_COMMANDS, EXTENSION_COMMANDS } from "../../../protocol/robot/commands.ts";
import type { CommandRunner, RobotCommand } from "../command.ts";
import { EXTENSION_RUNNERS } from "./extensions.ts";
import { FPS_COMMAND } from "./fps.ts";
import { GAME_COMMANDS } from "./game.ts";
import { INPUT_COMMANDS } from "./input.ts";
import { KEY_COMMANDS } from "./key.ts";
import { MOUSE_COMMANDS } from "./mouse.ts";
import { READBACK_COMMANDS } from "./readback.ts";
import { UI_COMMANDS } from "./ui.ts";
import { WINDOW_COMMANDS } from "./window.ts";

const RUNNERS: readonly CommandRunner[] = [
  ...WINDOW_COMMANDS,
  FPS_COMMAND,
  ...GAME_COMMANDS,
  ...UI_COMMANDS,
  ...READBACK_COMMANDS,
  ...INPUT_COMMANDS,
  ...MOUSE_COMMANDS,
  ...KEY_COMMANDS,
  ...EXTENSION_RUNNERS,
];

export function robotCommands(extensions: boolean): RobotCommand[] {
  return [...BUILT_IN_COMMANDS, ...(extensions ? EXTENSION_COMMANDS : [])].flatMap((known) =>
    RUNNERS.filter(({ name }) => name === known.name).map((runner) => ({ ...known, ...runner })),
  );
}
