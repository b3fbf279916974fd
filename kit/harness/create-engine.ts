import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { RobotClient } from "../../client/robot/robot-client.ts";
import { FRAME_MS } from "../../engine/clock/frame-clock.ts";
import type { Happening } from "../../engine/events.ts";
import { CLOCKS, type ClockName, type Engine, type PhysicalInput, type Runner } from "../../engine/index.ts";
import { launchEngine } from "../../engine/node/launch.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { DEFAULT_DIALECT, DIALECT_NAMES } from "../../protocol/dialect-table.ts";
import type { Raster } from "../../render/raster.ts";
import { ROBOT_FAULTS, type RobotHooks } from "../faults/robot-faults.ts";
import { EngineRun, type RunOptions } from "./engine-run.ts";
import { checkChoice, Harness } from "./harness.ts";
import { type InstrumentOptions, Instruments } from "./instruments.ts";

export interface CreateEngineOptions extends RunOptions, InstrumentOptions {
  /** Default `fast`. On `manual`, time moves only in `step`, `advance` and `send`. */
  readonly clock?: ClockName | undefined;
}

/** Starts a fake game in this process: the demo, or the folder `app`. It writes no file unless given a `dir`. */
export async function createEngine(options: CreateEngineOptions = {}): Promise<TestEngine> {
  if (typeof options === "string") throw new SetupError(`write createEngine({ app: ${JSON.stringify(options)} })`);
  const { dialect = DEFAULT_DIALECT, clock = "fast" } = options;
  checkChoice("dialect", dialect, DIALECT_NAMES);
  checkChoice("clock", clock, CLOCKS);
  const settled = { ...options, dialect, clock };
  const instruments = new Instruments<Happening, RobotHooks>({ protocol: "robot", dialect }, ROBOT_FAULTS, options);
  try {
    return new TestEngine(settled, instruments, await EngineRun.start(settled, instruments));
  } catch (error) {
    instruments.close();
    throw error;
  }
}

export class TestEngine extends Harness<Happening, RobotHooks> {
  /** A typed client that reaches this engine with no files between them. */
  readonly client = new RobotClient({ exchange: (batch) => this.send(batch) });
  readonly clock: ClockName;
  readonly #options: CreateEngineOptions;
  readonly #inTurn = pLimit(1);
  #run: EngineRun;
  /** A reset that is under way. It never rejects. */
  #resetting: Promise<void> | undefined;
  #disposed = false;

  constructor(
    options: CreateEngineOptions & { clock: ClockName },
    instruments: Instruments<Happening, RobotHooks>,
    run: EngineRun,
  ) {
    super(instruments);
    this.clock = options.clock;
    this.#options = options;
    this.#run = run;
  }

  /** The runtime itself: its windows, widgets, script and events. `reset` replaces it. */
  get engine(): Engine {
    return this.#run.running.engine;
  }

  /** What moves its time: `pause`, `resume`, `step`. `reset` replaces it. */
  get runner(): Runner {
    return this.#run.running.runner;
  }

  /** The app's folder, as an absolute path. */
  get app(): string {
    return this.#run.running.app;
  }

  /** The folder of the two files, as an absolute path. */
  get dir(): string | undefined {
    return this.#run.running.dir;
  }

  /** Resolves once the game has exited or been disposed of. A `reset` is no exit. */
  get finished(): Promise<void> {
    const run = this.#run;
    return run.finished.then(() => this.#inTurn(() => {})).then(() => (run === this.#run ? undefined : this.finished));
  }

  /**
   * The text of a `robot_in.txt` in, that of `robot_out.txt` out; empty if the game exits first. On the manual clock,
   * and while paused, it runs the frames that the answers need.
   */
  send(batch: string): Promise<string> {
    if (this.#resetting) return this.#resetting.then(() => this.send(batch));
    const { engine, runner } = this;
    return this.#run.send(batch, async () => {
      while (engine.isBusy && !engine.hasEnded && (this.clock === "manual" || runner.isPaused)) {
        engine.frame({ listening: false });
        // A script's promise needs its turn, and at length real time.
        await (engine.awaitsRealTime ? sleep(FRAME_MS) : undefined);
      }
    });
  }

  /** As `send`, but it never runs a frame itself, so a test can step through a waiting request. */
  post(batch: string): Promise<string> {
    return this.#resetting ? this.#resetting.then(() => this.post(batch)) : this.#run.send(batch);
  }

  step(frames = 1): void {
    this.runner.step(finite("step", frames));
  }

  /** Runs the frames of that much game time, at once. */
  advance(milliseconds: number): void {
    this.engine.advance(finite("advance", milliseconds));
    this.runner.wake();
  }

  /** What a person's mouse or keyboard would do, in the next frame. A window in virtual mode ignores it. */
  inject(input: PhysicalInput, window?: string): void {
    checkChoice("kind of input", input.kind, ["move", "button", "wheel", "key", "text"]);
    if (input.kind === "button") checkChoice("button", input.button, ["left", "right", "middle"]);
    this.engine.window(window).inject(input);
    this.runner.wake();
  }

  /** As a person would. Closing the main window, the default, ends the game. */
  closeWindow(window?: string): void {
    this.engine.window(window).close();
    if (this.clock === "fast") this.step();
  }

  /** Reads the app's templates and sheets again. If there are mistakes they are returned, and the UI stays as it was. */
  reload(): string[] {
    return this.engine.reload();
  }

  /** A raster that reads the app's pictures. One keeps its last picture, so give each window its own. */
  createRaster(): Raster {
    return this.#run.running.createRaster();
  }

  override setFault(fault: string): void {
    this.instruments.setFault(fault, (hooks) => hooks.check?.(this.engine));
  }

  /** If the app no longer loads, this fails and the game goes on as it was. Batches sent meanwhile wait. */
  reset(): Promise<void> {
    const restarted = this.#inTurn(() => this.#restart());
    const resetting = restarted
      .catch(() => {})
      .then(() => {
        if (this.#resetting === resetting) this.#resetting = undefined;
      });
    this.#resetting = resetting;
    return resetting.then(() => restarted);
  }

  dispose(): Promise<void> {
    return this.#inTurn(async () => {
      this.#disposed = true;
      await this.#stop();
      this.instruments.close();
    });
  }

  async #restart(): Promise<void> {
    if (this.#disposed) throw new SetupError("the engine has been disposed of; make another with createEngine");
    const { app, dir } = this;
    const { dialect, extensions } = this.#options;
    // Two runs cannot share the folder, so the app is first tried without it.
    (await launchEngine({ app, dialect, extensions, clock: "manual" })).stop();
    await this.#stop();
    this.instruments.reset();
    // A request file of the run before is stale, however young it is.
    this.#run = await EngineRun.start({ ...this.#options, app, dir, startedAt: Infinity }, this.instruments);
  }

  #stop(): Promise<void> {
    this.#run.running.stop();
    return this.#run.finished;
  }
}

function finite(method: string, amount: number): number {
  if (Number.isFinite(amount) && amount >= 0) return amount;
  throw new RangeError(`${method}(${amount}): give a finite number, 0 or more`);
}
