import { join } from "node:path";
import { SetupError } from "../../platform/setup-error.ts";
import type { Interceptor } from "../chain/chain.ts";
import type { Finding } from "../lint/rule.ts";
import type { SessionOptions } from "../session/session.ts";
import type { MatrixRun } from "./matrix-runs.ts";
import { type ExecSession, runBeside } from "./run-command.ts";
import { withRunFolder } from "./run-folder.ts";

export interface MatrixOptions {
  readonly commandLine: readonly string[];
  /** Makes a run's session, with lint on and with these options over its own. */
  createSession(run: MatrixRun, folder: string, options: SessionOptions): Promise<ExecSession>;
  /** Each run leaves its files in a folder of its name in this one. */
  readonly keep?: string | undefined;
  /** How long a run may take. Without it, a run is ended once its wire has been silent for far too long. */
  readonly timeoutMs?: number | undefined;
  readonly stopped: Promise<NodeJS.Signals>;
}

export interface RunResult {
  readonly run: MatrixRun;
  /** Why it failed, in a few words each. It passed if there is none. */
  readonly reasons: readonly string[];
  readonly findings: readonly Finding[];
  /** The end of what the command wrote, and of our own complaints. */
  readonly output: string;
  /** What its fault does, as the manual says it. */
  readonly faultDoes: string | undefined;
  readonly hasFired: boolean;
  readonly hasHung: boolean;
  readonly durationMs: number;
}

const MAX_OUTPUT_CHARACTERS = 4000;
/** The first run may begin with a long build. The later ones are measured against it. */
const FIRST_SILENCE_MS = 300_000;
const silenceAfter = (firstRunMs: number): number => 10_000 + 3 * firstRunMs;

/** Makes the runs one after another, since a command may write files or take ports. It ends early if it is stopped. */
export async function* runMatrix(runs: readonly MatrixRun[], options: MatrixOptions): AsyncGenerator<RunResult> {
  if (runs.length === 0) throw new SetupError("every run of the matrix is skipped, so nothing would be tested");
  let isStopped = false;
  void options.stopped.then(() => (isStopped = true));
  let silenceMs: number | undefined;
  for (const run of runs) {
    const result = await runOnce(run, silenceMs ?? FIRST_SILENCE_MS, options);
    if (isStopped) return;
    yield result;
    // If the first run hangs, so would the others, and there is nothing to measure them against.
    if (silenceMs === undefined && result.hasHung) return;
    silenceMs ??= silenceAfter(result.durationMs);
  }
}

/** Rings after `timeoutMs`, or else once nothing has passed on the wire for `silenceMs`. */
class Watchdog {
  /** Why the run was ended. It is set once the watchdog has rung. */
  complaint: string | undefined;
  readonly rung: Promise<NodeJS.Signals>;
  readonly interceptor: Interceptor;
  #timer: NodeJS.Timeout | undefined;

  constructor(timeoutMs: number | undefined, silenceMs: number) {
    const seconds = Math.round((timeoutMs ?? silenceMs) / 100) / 10;
    this.rung = new Promise((ring) => {
      this.#timer = setTimeout(() => {
        this.complaint = timeoutMs ? `it took over ${seconds} s` : `it hung: no request for ${seconds} s`;
        ring("SIGTERM");
      }, timeoutMs ?? silenceMs);
    });
    this.interceptor = (call, respond, next) => {
      if (timeoutMs === undefined) this.#timer?.refresh();
      next(call, respond);
    };
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}

function runOnce(run: MatrixRun, silenceMs: number, options: MatrixOptions): Promise<RunResult> {
  const startedAt = performance.now();
  let output = "";
  const onOutput = (text: string): void => {
    output = (output + text).slice(-MAX_OUTPUT_CHARACTERS);
  };
  const onProblem = (message: string) => onOutput(`understudy: ${message}\n`);
  const refuse = (message: string): never => {
    throw new SetupError(message);
  };

  return withRunFolder(options.keep && join(options.keep, run.name), onProblem, async (folder) => {
    const watchdog = new Watchdog(options.timeoutMs, silenceMs);
    const stopped = Promise.race([options.stopped, watchdog.rung]);
    let session: ExecSession | undefined;
    let status = 0;
    try {
      const interceptors = [watchdog.interceptor];
      session = await options.createSession(run, folder, { lint: true, onFinding: undefined, onProblem, interceptors });
      // An app's script may never finish loading.
      if (!(await Promise.race([stopped, session.open()]))) {
        await session.begin();
        status = await runBeside(session, options.commandLine, { stopped, onProblem: refuse, onOutput });
      }
    } finally {
      watchdog.stop();
      await session?.close();
    }
    return {
      run,
      ...judge(run, session, status, watchdog.complaint),
      output,
      faultDoes: session.availableFaults.find(({ name }) => name === run.name)?.does,
      hasFired: !session.unfiredFaults.includes(run.name),
      hasHung: watchdog.complaint !== undefined,
      durationMs: performance.now() - startedAt,
    };
  });
}

function judge({ refusalRule }: MatrixRun, session: ExecSession, status: number, hang: string | undefined) {
  const counts = ({ rule }: Finding) => (refusalRule ? rule === refusalRule && status === 0 : rule !== "unfired-fault");
  // A client that was ended for hanging had no chance to tidy up.
  const findings = hang ? [] : session.findings.filter(counts);
  const reasons = [
    hang ?? (status !== 0 && !refusalRule ? `exit status ${status}` : []),
    session.failures.length > 0 ? (session.target ? "the target failed" : "the fake is broken") : [],
    [...new Set(findings.map(({ rule }) => `lint ${rule}`))],
  ].flat();
  return { reasons, findings };
}
