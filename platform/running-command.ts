import { type ChildProcess, type SpawnOptions, spawnSync } from "node:child_process";
import spawn from "cross-spawn";
import { atExit } from "./at-exit.ts";
import { describeFailure } from "./disk.ts";

/** A program and its arguments, or one string for the shell. */
export type CommandLine = string | readonly string[];

export interface Ending {
  readonly status: number | null;
  readonly signal: NodeJS.Signals | null;
  /** For a message: `exited with status 3`, `could not be started: no such file or directory`. */
  readonly description: string;
  /** Why it could not be started. */
  readonly error?: Error;
}

/** How long output may go on arriving after the exit, when something that the process started holds its pipes open. */
const DRAIN_MS = 250;
/** How long a process gets to die once it has been killed. One that belongs to another user never does. */
const KILL_MS = 3000;
/** How long a process gets to end by itself once it has been asked to. */
const STOP_MS = 1000;
const ON_WINDOWS = process.platform === "win32";

/**
 * A child process that is ended together with all that it started, so that a shell in between leaves nothing. That
 * happens when it is killed, when it exits, and when this process exits.
 */
export class RunningCommand {
  readonly child: ChildProcess;
  /** Settles, and never rejects, once the process has ended and its output has been read, or it has survived a kill. */
  readonly ended: Promise<Ending>;
  /** Ends the whole tree at once. Calling it again does nothing. */
  readonly kill: () => void;
  #settle: (ending: Ending) => void = () => {};

  constructor(command: CommandLine, options: SpawnOptions) {
    const shell = typeof command === "string";
    const [program = "", ...args] = shell ? [command] : command;
    // Detached, it leads a process group, through which its descendants are reached. On Windows, cross-spawn finds and
    // quotes for `.cmd` programs such as npm.
    this.child = spawn(program, args, { ...options, shell, detached: !ON_WINDOWS });
    this.kill = atExit(() => this.#killTree());
    this.ended = this.#awaitEnding().finally(this.kill);
  }

  /** Passes a signal on to the whole tree. Windows has none to pass on; there the console tells every process itself. */
  signal(signal: NodeJS.Signals): void {
    try {
      if (!ON_WINDOWS && this.child.pid !== undefined) process.kill(-this.child.pid, signal);
    } catch {
      // Every process of the group has already gone, or is not ours to signal.
    }
  }

  /** Asks the tree to end, and kills what is left of it soon after. A relay needs the moment to end its own target. */
  stop(): void {
    this.signal("SIGTERM");
    const impatience = setTimeout(this.kill, ON_WINDOWS ? 0 : STOP_MS);
    void this.ended.then(() => clearTimeout(impatience));
  }

  #killTree(): void {
    const { child } = this;
    this.signal("SIGKILL");
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    if (ON_WINDOWS) {
      const taskkill = ["/pid", String(child.pid), "/T", "/F"];
      if (spawnSync("taskkill", taskkill, { timeout: KILL_MS, windowsHide: true }).status !== 0) child.kill();
    }
    setTimeout(() => {
      this.#closePipes();
      child.unref();
      this.#settle({ status: null, signal: null, description: `could not be ended (process ${child.pid})` });
    }, KILL_MS).unref();
  }

  #awaitEnding(): Promise<Ending> {
    const { child } = this;
    return new Promise((settle) => {
      this.#settle = settle;
      child.on("error", (error) => {
        settle({ status: null, signal: null, description: `could not be started: ${describeFailure(error)}`, error });
      });
      child.on("exit", () => {
        const drained = setTimeout(() => this.#closePipes(), DRAIN_MS);
        child.on("close", () => clearTimeout(drained));
      });
      child.on("close", (status, signal) => {
        settle({ status, signal, description: signal ? `was ended by ${signal}` : `exited with status ${status}` });
      });
    });
  }

  #closePipes(): void {
    for (const pipe of this.child.stdio) pipe?.destroy();
  }
}
