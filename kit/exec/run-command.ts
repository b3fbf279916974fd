import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, describeFailure } from "../../platform/disk.ts";
import { RunningCommand } from "../../platform/running-command.ts";
import { statusOfSignal } from "../../platform/signals.ts";

/** How long a command gets to tidy up once it has been told to stop. */
const GRACE_MS = 2000;

/** The exit statuses that shells give for these two failures. */
const NOT_FOUND = 127;
const CANNOT_RUN = 126;

interface CommandOptions {
  readonly env: NodeJS.ProcessEnv;
  /** The signal is passed on to the command. */
  readonly stopped: Promise<NodeJS.Signals>;
  readonly onProblem: (message: string) => void;
}

/** Runs a command on our own stdio and gives its exit status. Whatever it started ends with it. */
export async function runCommand(commandLine: readonly string[], options: CommandOptions): Promise<number> {
  const [program = ""] = commandLine;
  try {
    const command = new RunningCommand(commandLine, { env: options.env, stdio: "inherit" });
    const ending = await Promise.race([command.ended, options.stopped]);
    if (typeof ending === "string") return await stop(command, ending);
    if (ending.error) throw ending.error;
    return ending.signal ? statusOfSignal(ending.signal) : Number(ending.status);
  } catch (error) {
    const isMissing = codeOf(error) === "ENOENT";
    const advice = isMissing && program.includes(" ") ? "; give the program and its arguments as separate words" : "";
    options.onProblem(`cannot run "${program}": ${describeFailure(error)}${advice}`);
    return isMissing ? NOT_FOUND : CANNOT_RUN;
  }
}

async function stop(command: RunningCommand, signal: NodeJS.Signals): Promise<number> {
  command.signal(signal);
  await Promise.race([command.ended, sleep(GRACE_MS, undefined, { ref: false })]);
  command.kill();
  await command.ended;
  return statusOfSignal(signal);
}
