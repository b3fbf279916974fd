import { type LaunchOptions, launchEngine } from "../../../engine/node/launch.ts";
import type { Target } from "../case.ts";
import { freshGame } from "./file-games.ts";
import type { RobotScript } from "./script.ts";

/** Our engine on the fast clock, in this process, but reached through the two files like any other. */
export function ourGame(options: LaunchOptions): Target<RobotScript> {
  return freshGame(async (dir) => {
    const { finished, stop } = await launchEngine({ ...options, dir, clock: "fast" });
    return { ended: finished.then(() => "the game exited"), stop };
  });
}
