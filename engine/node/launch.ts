import { EOL } from "node:os";
import { basename, resolve } from "node:path";
import { CompileCache } from "../../layout/index.ts";
import { loadLinePlacer } from "../../layout/node/load-yoga.ts";
import { readText } from "../../platform/disk.ts";
import { packagePath } from "../../platform/package-path.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { bundledFont } from "../../render/node/bundled-font.ts";
import { createCanvasRaster } from "../../render/node/canvas-raster.ts";
import type { Raster } from "../../render/raster.ts";
import type { Observer } from "../base/events.ts";
import type { EngineProblem } from "../base/log.ts";
import { type ClockName, createRunner } from "../clock/clocks.ts";
import type { Runner } from "../clock/runner.ts";
import { Engine } from "../engine.ts";
import type { Mailbox } from "../robot/mailbox.ts";
import { engineRules, type RuleChoices } from "../rules.ts";
import type { AppScript } from "../script/script.ts";
import { DiskAppFolder } from "./app-folder.ts";
import { ScriptFile } from "./script-file.ts";
import { NODE_TIMERS } from "./timers.ts";
import { screenshotKeeper, workingFiles } from "./working-files.ts";

export interface LaunchOptions extends RuleChoices {
  /** The app folder. Default: the built-in demo. */
  readonly app?: string | undefined;
  /** What the files that requests name are relative to. Default: the working directory, where F12 then saves nothing. */
  readonly dir?: string | undefined;
  /** Default `real`. */
  readonly clock?: ClockName | undefined;
  /** Opens every window in virtual mode. */
  readonly virtual?: boolean | undefined;
  /** Runs after the app's own script. */
  readonly script?: AppScript | undefined;
  /** What the engine polls for a client's batches. */
  readonly mailbox?: Mailbox | undefined;
  /** An observer that is added before the first scene is built, so that it misses no event. */
  readonly observer?: Observer | undefined;
  readonly onLog?: ((message: string) => void) | undefined;
  readonly onProblem?: ((problem: EngineProblem) => void) | undefined;
}

export interface LaunchedEngine {
  readonly engine: Engine;
  /** Time stands still until this is woken. */
  readonly runner: Runner;
  readonly clock: ClockName;
  /** The app folder, as an absolute path. */
  readonly app: string;
  /** A raster that reads the app's pictures. One keeps its last picture, so give each window its own. */
  createRaster(): Raster;
  stop(): void;
}

/** All the engines of a process share this, so that starting an app again compiles none of its files. */
const COMPILED = new CompileCache();

/** Asking the system is slow beside a statement or a signal, so this asks only ten times a second. */
function coarseCpuClock(): () => number {
  let [askedAt, cpuMs] = [-Infinity, 0];
  return () => {
    const now = performance.now();
    if (now - askedAt > 100) [askedAt, cpuMs] = [now, process.cpuUsage().user / 1000];
    return cpuMs;
  };
}

/** Loads an app from the disk, runs its script and builds its scenes. A mistake in the set-up is a `SetupError`. */
export async function launchEngine(options: LaunchOptions = {}): Promise<LaunchedEngine> {
  const { dir, clock = "real" } = options;
  const app = new DiskAppFolder(resolve(options.app ?? packagePath("examples/demo")));
  const manifest = app.readManifest();
  const scriptFile = new ScriptFile(app.path, manifest.script);
  let stopCatching = () => {};
  let engine: Engine;
  const createRaster = () =>
    createCanvasRaster({
      pictures: app.pictures,
      onMissingPicture: (path, reason) => engine.reportMissingPicture(path, reason),
    });

  try {
    engine = new Engine({
      ...options,
      manifest,
      rules: engineRules(options),
      newline: EOL,
      adapters: {
        app,
        files: workingFiles(dir ?? process.cwd()),
        keepScreenshot: dir ? screenshotKeeper(dir) : undefined,
        cpuMs: coarseCpuClock(),
        font: bundledFont(),
        lines: await loadLinePlacer(),
        compiled: COMPILED,
        raster: createRaster(),
        log: { message: options.onLog, problem: options.onProblem, placeOf: scriptFile.placeOf },
      },
    });
    if (manifest.script) stopCatching = scriptFile.catchUncaught((error) => engine.reportUncaught(error));
    await scriptFile.run(engine.script).catch((cause: Error) => {
      throw new SetupError(`${app.manifestPath}: script: ${cause.message}`, { cause });
    });
    await options.script?.(engine.script);
    if (manifest.reactions !== undefined) await addReactions(engine, resolve(app.path, manifest.reactions));
    engine.start();
  } catch (cause) {
    stopCatching();
    throw cause instanceof Refusal ? new SetupError(`${app.path}: ${cause.message}`, { cause }) : cause;
  }
  const runner = createRunner(clock, engine, NODE_TIMERS);
  engine.script.onShutdown(() => runner.pause());
  engine.script.onShutdown(stopCatching);
  return { engine, runner, clock, app: app.path, createRaster, stop: () => engine.dispose() };
}

async function addReactions(engine: Engine, path: string): Promise<void> {
  const { playReactions } = await import("../reactions/triggers.ts");
  engine.install((context, script) => playReactions(context, script, readText(path), basename(path)));
}
