import { resolve } from "node:path";
import { conformanceApp, gameFromCommand, runningGame } from "../../conformance/suite/robot/file-games.ts";
import { ourGame } from "../../conformance/suite/robot/our-game.ts";
import { robotScriptFormat } from "../../conformance/suite/robot/read-script.ts";
import { type JudgeOptions, judge } from "./conformance.ts";

export function judgeGame(places: readonly string[], options: JudgeOptions): Promise<void> {
  const { dir, target, dialect, timeout } = options;
  if (dir !== undefined) {
    return judge(robotScriptFormat, places, { ...options, jobs: 1 }, () =>
      runningGame(dir, timeout * 1000, options.disturb),
    );
  }
  const app = resolve(options.app ?? conformanceApp());
  return judge(robotScriptFormat, places, options, async () =>
    target === undefined ? ourGame({ dialect, app }) : gameFromCommand(target, app),
  );
}
