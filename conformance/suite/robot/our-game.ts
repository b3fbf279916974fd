import type { Dialect, Target } from "../case.ts";
import { ourCommand } from "../our-command.ts";
import { gameFromCommand } from "./file-games.ts";
import type { RobotScript } from "./script.ts";

export function ourGame(dialect: Dialect, app: string): Target<RobotScript> {
  return gameFromCommand(ourCommand("robot", "--clock", "fast", "--dialect", dialect), app);
}
