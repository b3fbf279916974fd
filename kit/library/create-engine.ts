import { setImmediate } from "node:timers/promises";
import type { ClientTime } from "../../client/deadline.ts";
import { RobotClient } from "../../client/robot/robot-client.ts";
import {
  type AppScript,
  CLOCKS,
  type ClockName,
  type Engine,
  type EngineEvent,
  type PhysicalInput,
  type Runner,
} from "../../engine/index.ts";
import { BUTTONS } from "../../engine/input/operation.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";
import type { Forwarder } from "../chain/forwarder.ts";
import type { WriteReply } from "../chain/robot-calls.ts";
import { EngineForwarder } from "../endpoints/engine-forwarder.ts";
import { OurEngine } from "../endpoints/our-engine.ts";
import type { FaultHooks } from "../faults/fault.ts";
import type { GameKnowledge } from "../lint/robot/rule.ts";
import { GameSession, type GameSessionOptions } from "../session/game-session.ts";
import { INSTRUMENT_OPTIONS } from "../session/instruments.ts";
import { checkChoice, chosenDialect, type OptionNames, refuseUnknownOptions } from "../session/options.ts";
import type { SessionOptions } from "../session/session.ts";
import type { Viewer } from "../trace/viewer.ts";

export interface CreateEngineOptions extends Omit<GameSessionOptions, "dialect" | "interceptors"> {
  /** The app folder. Default: the built-in demo. */
  readonly app?: string | undefined;
  /** Default: `UNDERSTUDY_DIALECT`, or else `spec`. */
  readonly dialect?: DialectName | undefined;
  /** Default `fast`. On `manual`, time moves only in `step`, `advance` and `send`. */
  readonly clock?: ClockName | undefined;
  readonly extensions?: boolean | undefined;
  /** Opens every window in virtual mode. */
  readonly virtual?: boolean | undefined;
  /** Runs after the app's own script. */
  readonly script?: AppScript | undefined;
}

const OPTIONS: OptionNames<CreateEngineOptions> = {
  ...INSTRUMENT_OPTIONS,
  app: true,
  dir: true,
  dialect: true,
  clock: true,
  extensions: true,
  virtual: true,
  script: true,
  startedAt: true,
};

/** Starts a fake game in this process: the demo, or the folder `app`. It writes no file unless given a `dir`. */
export async function createEngine(options: CreateEngineOptions = {}): Promise<TestEngine> {
  if (typeof options === "string") throw new SetupError(`write createEngine({ app: ${JSON.stringify(options)} })`);
  refuseUnknownOptions("createEngine", options, OPTIONS);
  return new TestEngine(options).start();
}

export class TestEngine extends GameSession<OurEngine> {
  /** A typed client that reaches this engine with no files between them. */
  readonly client: RobotClient;
  readonly clock: ClockName;
  protected readonly knowledge: GameKnowledge;
  readonly #engineListeners = new Set<(event: EngineEvent) => void>();
  #options: CreateEngineOptions;
  /** The mistakes of a reload go to its caller, and never become part of the running game. */
  #isReloading = false;

  constructor(options: CreateEngineOptions & SessionOptions) {
    const dialect = chosenDialect(options.dialect);
    const clock = checkChoice("clock", options.clock ?? "fast", CLOCKS);
    super({ ...options, dialect });
    this.clock = clock;
    const time = clock === "real" ? undefined : this.#gameTime();
    this.client = new RobotClient({ exchange: (batch) => this.send(batch), time });
    this.#options = { ...options, dialect };
    this.knowledge = {
      startsVirtual: options.virtual === true,
      tellsOfClosing: true,
      commands: () => this.engine.commands,
      elementNames: () => this.engine.elementNames,
      isVirtual: (window) => this.engine.window(window).input.mode === "virtual",
    };
  }

  /** The runtime itself: its windows, widgets, script and events. `reset` replaces it. */
  get engine(): Engine {
    return this.endpoint.loaded.engine;
  }

  /** What moves its time: `pause`, `resume`, `step`. `reset` replaces it. */
  get runner(): Runner {
    return this.endpoint.loaded.runner;
  }

  /** The app's folder, as an absolute path. */
  get app(): string {
    return this.endpoint.loaded.app;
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
    if (input.kind === "button") checkChoice("button", input.button, BUTTONS);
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
    this.#isReloading = true;
    try {
      return this.engine.reload();
    } finally {
      this.#isReloading = false;
    }
  }

  /** @internal Hears the engine's own events through every reset, if the journal or lint is on. */
  onEngineEvent(listener: (event: EngineEvent) => void): () => void {
    this.#engineListeners.add(listener);
    return () => void this.#engineListeners.delete(listener);
  }

  /** The windows that `client` made virtual are first given back, as its `close` would. */
  override async dispose(): Promise<void> {
    this.instruments.faults.stopHolding();
    if (this.instruments.findings && this.isListening) await this.client.close();
    await super.dispose();
  }

  protected override async openEndpoint(): Promise<OurEngine> {
    const { faults, isWatching } = this.instruments;
    const opened = await OurEngine.open({
      ...this.#options,
      dir: this.dir,
      clock: this.clock,
      onEvent: isWatching ? (event) => this.#hear(event) : undefined,
      onLog: (message) => this.server?.log.write(message),
      onProblem: ({ source, message, warning }) =>
        warning || source === "mailbox" || this.#isReloading
          ? this.instruments.onProblem(message)
          : this.instruments.fail(message),
      onPoll: () => this.server?.poll(),
    });
    const { engine, app } = opened.loaded;
    // A reset loads the same folder, though the working directory may have changed since.
    this.#options = { ...this.#options, app };
    engine.afterFrame(() => {
      for (const hooks of faults.hooks) hooks.afterFrame?.(engine);
    });
    return opened;
  }

  /** @internal */
  protected override async openViewer(): Promise<Viewer> {
    const { EngineViewer } = await import("../trace/engine-viewer.ts");
    return new EngineViewer(this);
  }

  protected override directForwarder(writeReply: WriteReply): Forwarder {
    return new EngineForwarder(() => this.endpoint, writeReply);
  }

  protected override checkFault(hooks: FaultHooks): void {
    hooks.check?.(this.engine);
  }

  /** A running engine looks at the file when its clock says so. Until then, a fault may have early answers to give. */
  protected override onRequestFile(): void {
    if (this.endpoint.isRunning) this.runner.wake();
    else super.onRequestFile();
  }

  /** On a virtual clock the client waits in game time, so a wait that is bound to fail does so at once. */
  #gameTime(): ClientTime {
    return {
      now: () => this.engine.nowMs,
      sleep: async (milliseconds) => {
        this.advance(milliseconds);
        // What the client waits for may hang on a script's promise.
        await setImmediate();
      },
    };
  }

  #hear(event: EngineEvent): void {
    // Answers pass on the wire, where the journal reads them for any engine.
    if (event.type !== "answer") this.tellEngineEvent(event);
    for (const listener of this.#engineListeners) listener(event);
  }
}

function finite(method: string, amount: number): number {
  if (Number.isFinite(amount) && amount >= 0) return amount;
  throw new RangeError(`${method}(${amount}): give a finite number, 0 or more`);
}
