import { EOL } from "node:os";
import { resolve } from "node:path";
import { loadLinePlacer } from "../../layout/node/load-yoga.ts";
import { packagePath } from "../../platform/package-path.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";
import { DEFAULT_DIALECT } from "../../protocol/dialect-table.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { dialectNamed } from "../../protocol/robot/dialect.ts";
import { bundledFont } from "../../render/node/bundled-font.ts";
import type { Raster } from "../../render/raster.ts";
import type { AppScript } from "../app/script.ts";
import { type ClockName, createRunner } from "../clock/clocks.ts";
import type { Runner, Timers } from "../clock/runner.ts";
import { Engine } from "../engine.ts";
import type { Observer } from "../events.ts";
import type { Problem } from "../log.ts";
import type { Mailbox } from "../robot/mailbox.ts";
import { DiskAppFolder } from "./app-folder.ts";
import { FileMailbox } from "./file-mailbox.ts";
import { GameLog } from "./game-log.ts";
import { watchFolder } from "./watch-folder.ts";
import { createWindowRaster } from "./window-raster.ts";
import { screenshotKeeper, workingFiles } from "./working-files.ts";

export interface LaunchOptions {
  /** The app folder. Default: the built-in demo. */
  readonly app?: string | undefined;
  /** The folder of the two files and `game.log`. Without it the engine is reached only in-process. */
  readonly dir?: string | undefined;
  readonly dialect?: DialectName | undefined;
  /** Default `real`. */
  readonly clock?: ClockName | undefined;
  readonly extensions?: boolean | undefined;
  /** Opens every window in virtual mode. */
  readonly virtual?: boolean | undefined;
  /** A request file well older than this (milliseconds since 1970) is left from an earlier run. Default: now. */
  readonly startedAt?: number | undefined;
  /** Runs after the app's own script. */
  readonly script?: AppScript | undefined;
  /** Hears everything from the first scene on. */
  readonly observer?: Observer | undefined;
  readonly onProblem?: ((problem: Problem) => void) | undefined;
  /** Puts something between the engine and the two files. */
  readonly wrapMailbox?: ((files: Mailbox) => Mailbox) | undefined;
}

export interface RunningEngine {
  readonly engine: Engine;
  readonly runner: Runner;
  /** As absolute paths. */
  readonly app: string;
  readonly dir: string | undefined;
  /** Resolves once the game has exited or been stopped. */
  readonly finished: Promise<void>;
  /** A raster that reads the app's pictures. One keeps its last picture, so give each window its own. */
  createRaster(): Raster;
  stop(): void;
}

const NODE_TIMERS: Timers = {
  now: () => performance.now(),
  after(milliseconds, run) {
    const timer = setTimeout(run, milliseconds);
    return () => clearTimeout(timer);
  },
};

/** Loads an app, runs its script and starts its clock. A mistake in the set-up is a `SetupError`. */
export async function launchEngine(options: LaunchOptions = {}): Promise<RunningEngine> {
  const { dialect = DEFAULT_DIALECT, clock = "real", startedAt = Date.now() } = options;
  const app = new DiskAppFolder(resolve(options.app ?? packagePath("examples/demo")));
  const manifest = app.readManifest();
  const dir = options.dir === undefined ? undefined : resolve(options.dir);

  let engine: Engine | undefined;
  const report = (source: Problem["source"], message: string) =>
    engine ? engine.report(source, message) : options.onProblem?.({ source, message });
  const listeners = {
    onProblem: (message: string) => report("mailbox", message),
    onDisplaced: () => engine?.dispose(),
  };
  const gameLog = dir ? await GameLog.open(dir, listeners) : undefined;
  const files = dir ? new FileMailbox(dir, listeners.onProblem) : undefined;
  files?.clean(startedAt - dialectNamed(dialect).staleAfterMs);
  const createRaster = () =>
    createWindowRaster({
      pictures: app.pictures,
      onMissingPicture: (path, reason) => report("template", `cannot draw ${path}: ${reason}`),
    });

  try {
    engine = new Engine({
      ...options,
      manifest,
      mailbox: files && (options.wrapMailbox?.(files) ?? files),
      newline: EOL,
      adapters: {
        app,
        files: workingFiles(dir ?? process.cwd()),
        keepScreenshot: dir ? screenshotKeeper(dir) : undefined,
        font: bundledFont(),
        lines: await loadLinePlacer(),
        raster: createRaster(),
        log: { message: (text) => gameLog?.write(text), problem: options.onProblem },
      },
    });
    if (manifest.script) await app.runScript(manifest.script, engine.script);
    await options.script?.(engine.script);
    engine.start();
  } catch (cause) {
    gameLog?.abandon();
    throw cause instanceof Refusal ? new SetupError(`${app.path}: ${cause.message}`, { cause }) : cause;
  }
  return { ...run(engine, clock, dir, gameLog), app: app.path, dir, createRaster };
}

function run(engine: Engine, clock: ClockName, dir: string | undefined, gameLog: GameLog | undefined) {
  const runner = createRunner(clock, engine, NODE_TIMERS);
  const stopWatching =
    dir &&
    watchFolder(dir, {
      onRequest: clock === "fast" ? () => runner.wake() : undefined,
      onFolderGone: () => engine.report("mailbox", `${dir} is gone; no request can arrive until it is made again`),
    });
  const finished = new Promise<void>((done) =>
    engine.script.onShutdown(() => {
      runner.pause();
      if (stopWatching) stopWatching();
      gameLog?.close();
      done();
    }),
  );
  engine.script.log("All scenes loaded!");
  runner.wake();
  return { engine, runner, finished, stop: () => engine.dispose() };
}
