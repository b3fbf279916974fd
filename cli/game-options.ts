import { type Command, InvalidArgumentError, Option } from "commander";

/** The flags of every command that talks to a running game. */
export interface GameOptions {
  readonly dir: string;
  readonly timeout: number;
}

export function addGameOptions(command: Command, timeout = "how long to wait for an answer"): Command {
  return command
    .addOption(new Option("--dir <dir>", "the folder of the game's robot_in.txt").env("ROBOT_DIR").default("."))
    .option("--timeout <ms>", timeout, parseMilliseconds, 10_000);
}

function parseMilliseconds(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number of milliseconds, such as 30000.");
  return Number(text);
}
