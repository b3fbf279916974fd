import { isBuiltInCommand, readResult } from "../../client/robot/commands.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { type Field, type IncomingAnswer, readFields } from "../../protocol/robot/read-answers.ts";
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
    if (options.json) process.stdout.write(`${JSON.stringify(toJson(command, answer), nullForMissing, 2)}\n`);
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

const nullForMissing = (_key: string, value: unknown): unknown => value ?? null;

function toJson(command: string, answer: IncomingAnswer): object {
  if (!answer.ok) return { status: "ERROR", message: answer.message };
  const name = command.toLowerCase();
  if (isBuiltInCommand(name)) return { status: "OK", result: readResult([name], answer) };
  const fields = readFields(answer.lines);
  const isAllFields = countOf(fields) === answer.lines.filter((line) => line.trim()).length;
  return isAllFields ? { status: "OK", result: toObject(fields) } : { status: "OK", body: answer.lines };
}

function countOf(fields: readonly Field[]): number {
  return fields.reduce((count, { children }) => count + 1 + countOf(children), 0);
}

/** A game's own command: values stay text, and a repeated key gives a list. */
function toObject(fields: readonly Field[]): object {
  const byKey = new Map<string, unknown[]>();
  for (const { key, value, children } of fields) {
    const values = byKey.get(key) ?? [];
    values.push(children.length > 0 ? { value, ...toObject(children) } : value);
    byKey.set(key, values);
  }
  return Object.fromEntries([...byKey].map(([key, values]) => [key, values.length > 1 ? values : values[0]]));
}
