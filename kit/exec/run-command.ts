import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { describeFailure } from "../../platform/disk.ts";
import { statusOfSignal } from "./signals.ts";

/** How long a command gets to tidy up once it has been told to stop. */
const GRACE_MS = 2000;
const ON_WINDOWS = process.platform === "win32";

/** As shells have them. */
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
  const [program = "", ...args] = commandLine;
  let child: ChildProcess;
  try {
    // It leads a process group of its own, which is how its descendants are reached.
    child = spawn(program, args, { env: options.env, stdio: "inherit", detached: !ON_WINDOWS });
    if (child.pid === undefined) await once(child, "spawn");
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    const advice = isMissing && program.includes(" ") ? "; give the program and its arguments as separate words" : "";
    options.onProblem(`cannot run "${program}": ${describeFailure(error)}${advice}`);
    return isMissing ? NOT_FOUND : CANNOT_RUN;
  }

  const killAll = () => signalAll(child, "SIGKILL");
  process.once("exit", killAll);
  const exited = new Promise<number>((resolve) => {
    child.once("exit", (status, signal) => resolve(signal ? statusOfSignal(signal) : Number(status)));
  });
  const ending = await Promise.race([exited, options.stopped]);
  if (typeof ending === "string") {
    // Windows has no signals to pass on, and there the console has told the command already.
    if (!ON_WINDOWS) signalAll(child, ending);
    await Promise.race([exited, sleep(GRACE_MS, undefined, { ref: false })]);
  }
  killAll();
  process.off("exit", killAll);
  await exited;
  return typeof ending === "string" ? statusOfSignal(ending) : ending;
}

function signalAll({ pid, exitCode }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (!ON_WINDOWS) process.kill(-pid, signal);
    else if (exitCode === null) spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"]);
  } catch {
    // Every process of the group has already gone.
  }
}
