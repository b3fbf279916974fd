import { answerAsJson } from "../../client/robot/answer-json.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { ExitStatus } from "../exit-status.ts";
import type { GameOptions } from "../game-options.ts";
import { withGame } from "./with-game.ts";

export async function runAsk(
  command: string,
  pairs: string[],
  options: GameOptions & { json?: boolean },
): Promise<void> {
  const parameters = readParameters(pairs);
  await withGame(options, async (robot) => {
    const answer = await robot.send(command, parameters);
    if (options.json) process.stdout.write(`${answerAsJson(command, answer)}\n`);
    else if (answer.ok) process.stdout.write(`${answer.lines.join("\n") || "OK"}\n`);
    else process.stderr.write(`ERROR: ${answer.message}\n`);
    process.exitCode = answer.ok ? ExitStatus.success : ExitStatus.failed;
  });
}

function readParameters(pairs: string[]): Record<string, string> {
  const parameters = new Map<string, string>();
  for (const pair of pairs) {
    const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (key === undefined) throw new SetupError(`write a parameter as KEY=VALUE, not ${JSON.stringify(pair)}`);
    if (parameters.has(key.toUpperCase())) throw new SetupError(`${key} is given twice`);
    parameters.set(key.toUpperCase(), value);
  }
  return Object.fromEntries(parameters);
}
