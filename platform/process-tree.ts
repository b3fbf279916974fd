import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { type CommandLine, RunningCommand } from "./running-command.ts";

export type { CommandLine, Ending } from "./running-command.ts";

export interface SpawnOptions {
  readonly cwd?: string | undefined;
  readonly env?: NodeJS.ProcessEnv | undefined;
}

const STDERR_TAIL_CHARACTERS = 2000;

/** A command that we talk to through pipes. The end of its stderr is kept, to explain a failure. */
export class ProcessTree extends RunningCommand {
  declare readonly child: ChildProcessWithoutNullStreams;
  #stderrTail = "";

  constructor(command: CommandLine, { cwd, env }: SpawnOptions = {}) {
    super(command, { cwd, env, windowsHide: true });
    // A write to a dead process fails; its death is what gets reported.
    this.child.stdin.on("error", () => {});
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#stderrTail = (this.#stderrTail + text).slice(-STDERR_TAIL_CHARACTERS);
    });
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
}
