import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, describeFailure } from "../../platform/disk.ts";
import { RunningCommand } from "../../platform/running-command.ts";
import { statusOfSignal } from "../../platform/signals.ts";
import { inheritedEnvironment } from "../endpoints/target.ts";
import type { GameSession } from "../session/game-session.ts";
import type { StudioSession } from "./studio-session.ts";

export type ExecSession = GameSession | StudioSession;

/** How long a command gets to tidy up once it has been told to stop. */
const GRACE_MS = 2000;

const TARGET_FAILED = 1;
/** The exit statuses that shells give for these two failures. */
const NOT_FOUND = 127;
const CANNOT_RUN = 126;

interface CommandOptions {
  readonly inspectorAddress?: string | undefined;
  /** The signal is passed on to the command. */
  readonly stopped: Promise<NodeJS.Signals>;
  readonly onProblem: (message: string) => void;
  /** Takes the command's stdout and stderr, and then it has no stdin. Without this it runs on our own three. */
  readonly onOutput?: (text: string) => void;
}

/** Runs a client of a session that has begun, and gives its exit status. Whatever it started ends with it. */
export async function runBeside(
  session: ExecSession,
  commandLine: readonly string[],
  options: CommandOptions,
): Promise<number> {
  const env = {
    ...inheritedEnvironment(),
    ...("environment" in session ? session.environment : { ROBOT_DIR: session.dir }),
    UNDERSTUDY_INSPECTOR: options.inspectorAddress,
  };
  // A client with no timeout of its own would wait for a dead target for ever.
  const hasLostTarget = () => session.target !== undefined && session.failures.length > 0;
  const lost = session.finished.then(() => (hasLostTarget() ? "SIGTERM" : options.stopped));
  const status = await runCommand(commandLine, env, { ...options, stopped: Promise.race([options.stopped, lost]) });
  return hasLostTarget() ? TARGET_FAILED : status;
}

async function runCommand(commandLine: readonly string[], env: NodeJS.ProcessEnv, options: CommandOptions) {
  const [program = ""] = commandLine;
  const { onOutput } = options;
  try {
    const command = new RunningCommand(commandLine, { env, stdio: onOutput ? ["ignore", "pipe", "pipe"] : "inherit" });
    if (onOutput)
      for (const pipe of [command.child.stdout, command.child.stderr]) pipe?.setEncoding("utf8").on("data", onOutput);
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
