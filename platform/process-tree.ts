import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { describeFailure } from "./disk.ts";

/** A program and its arguments, or one string for the shell. */
export type CommandLine = string | readonly string[];

export interface SpawnOptions {
  readonly cwd?: string | undefined;
  readonly env?: NodeJS.ProcessEnv | undefined;
}

export interface Ending {
  readonly status: number | null;
  readonly signal: NodeJS.Signals | null;
  /** For a message: `exited with status 3`, `could not be started: no such file or directory`. */
  readonly description: string;
}

const STDERR_TAIL_CHARACTERS = 2000;
/** How long output may go on arriving after the exit, when something that the process started holds its pipes open. */
const DRAIN_MS = 250;
const ON_WINDOWS = process.platform === "win32";

/** Whatever is still running when this process ends is ended with it. */
const running = new Set<ProcessTree>();
function killRunning(): void {
  for (const tree of running) tree.kill();
}

/** A child process that can be ended together with all that it started, so that a shell in between leaves nothing. */
export class ProcessTree {
  readonly child: ChildProcessWithoutNullStreams;
  /** Settles, and never rejects, once the process has ended and its output has been read. */
  readonly ended: Promise<Ending>;
  #stderrTail = "";

  constructor(command: CommandLine, { cwd, env }: SpawnOptions = {}) {
    const shell = typeof command === "string";
    const [program = "", ...args] = shell ? [command] : command;
    this.child = spawn(program, args, { cwd, env, shell, detached: !ON_WINDOWS, windowsHide: true });
    // A write to a dead process fails; its death is what gets reported.
    this.child.stdin.on("error", () => {});
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#stderrTail = (this.#stderrTail + text).slice(-STDERR_TAIL_CHARACTERS);
    });
    if (running.size === 0) process.once("exit", killRunning);
    running.add(this);
    this.ended = this.#awaitEnding().finally(() => this.kill());
  }

  /** The last of what it wrote to stderr. */
  get stderrTail(): string {
    return this.#stderrTail;
  }

  /** A message, followed by the end of stderr if there is any. */
  withStderr(message: string): string {
    const tail = this.#stderrTail.trimEnd();
    return tail ? `${message}\nIts stderr ended with:\n${tail}` : message;
  }

  /** Ends the whole tree at once. Calling it again does nothing. */
  kill(): void {
    if (!running.delete(this)) return;
    if (running.size === 0) process.off("exit", killRunning);
    const { pid, exitCode } = this.child;
    if (pid === undefined) return;
    try {
      if (!ON_WINDOWS) process.kill(-pid, "SIGKILL");
      else if (exitCode === null) spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"]);
    } catch {
      // Every process of the group has already gone.
    }
  }

  #awaitEnding(): Promise<Ending> {
    const { child } = this;
    return new Promise((resolve) => {
      child.on("error", (error) => {
        resolve({ status: null, signal: null, description: `could not be started: ${describeFailure(error)}` });
      });
      child.on("exit", () => {
        const drained = setTimeout(() => {
          child.stdout.destroy();
          child.stderr.destroy();
        }, DRAIN_MS);
        child.on("close", () => clearTimeout(drained));
      });
      child.on("close", (status, signal) => {
        resolve({ status, signal, description: signal ? `was ended by ${signal}` : `exited with status ${status}` });
      });
    });
  }
}
