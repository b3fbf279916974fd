import { mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { atExit } from "../../platform/at-exit.ts";
import { attempt, describeFailure } from "../../platform/disk.ts";
import { replaceFile } from "../../platform/held-files.ts";
import { checkOutput, type OutputKind, reserveOutput } from "../../platform/outputs.ts";
import { packagePath } from "../../platform/package-path.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { Trace } from "./format.ts";

const TRACE_OUTPUT: OutputKind = { name: "a trace", start: /<meta name="generator" content="Understudy trace">/ };

/** While a run goes on, its trace is written again this long after a change, in case the process is killed outright. */
const REWRITE_AFTER_MS = 1000;
/** A trace that takes long to write is rewritten less often, so that this takes at most a twentieth of the time. */
const REST_PER_WRITE = 20;

/** Refuses a path at which a trace would destroy a file of another kind. It touches nothing. */
export function checkTracePath(path: string): void {
  checkOutput(path, TRACE_OUTPUT);
  // The file is replaced, and more than once, which a pipe or a device does not allow.
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    throw new SetupError(`cannot write the trace ${path}: it is not a regular file`);
  }
}

/** Writes the inspector's page with the trace inside it. A reader never finds the file half-written. */
export function writeTrace(path: string, trace: Trace): void {
  checkTracePath(path);
  const page = readFileSync(packagePath("dist/inspector/trace.html"), "utf8");
  // With no `<` in it, nothing that a user wrote can end the script element.
  const data = JSON.stringify(trace).replaceAll("<", "\\u003c");
  attempt(`write the trace ${path}`, () => {
    mkdirSync(dirname(path), { recursive: true });
    replaceFile(path, `${page}<script type="application/json" id="trace">${data}</script>\n`);
  });
}

/** Keeps a run's trace on the disk, however the process ends. */
export class TraceFile {
  /** Writes the trace for the last time. */
  readonly close: () => void;
  readonly #write: () => void;
  #timer: NodeJS.Timeout | undefined;
  #waitMs = REWRITE_AFTER_MS;
  #isClosed = false;

  /** A path that cannot be written is a `SetupError` now, and a problem to report later. */
  constructor(wanted: string, trace: () => Trace, onProblem: (message: string) => void) {
    const { path, release } = reserveOutput(wanted, onProblem);
    const fullPath = resolve(path);
    try {
      writeTrace(path, trace());
    } catch (error) {
      release();
      throw error;
    }
    this.#write = () => {
      const start = performance.now();
      try {
        writeTrace(fullPath, trace());
      } catch (error) {
        onProblem(describeFailure(error));
      }
      this.#waitMs = Math.max(REWRITE_AFTER_MS, (performance.now() - start) * REST_PER_WRITE);
      this.#timer = undefined;
    };
    this.close = atExit(() => {
      this.#isClosed = true;
      clearTimeout(this.#timer);
      this.#write();
      release();
    });
  }

  /** Says that the run has gone on since the trace was written. */
  outdate(): void {
    if (!this.#isClosed) this.#timer ??= setTimeout(this.#write, this.#waitMs).unref();
  }
}
