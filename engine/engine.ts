import { plainText } from "../layout/index.ts";
import { Refusal } from "../protocol/refusal.ts";
import type { CommandDescription } from "../protocol/robot/commands.ts";
import type { Manifest } from "./app/manifest.ts";
import type { Adapters } from "./base/adapters.ts";
import type { Observer } from "./base/events.ts";
import { FRAME_MS, Phase } from "./base/frame-clock.ts";
import type { EngineProblem } from "./base/log.ts";
import { createServices, type Services } from "./base/services.ts";
import { Console } from "./console/console.ts";
import { ConsoleScene } from "./console/console-scene.ts";
import { EXIT_SIGNAL, Game } from "./game/game.ts";
import { WindowHandle } from "./inspection.ts";
import { listenToSignals } from "./robot/engine-signals.ts";
import type { Mailbox } from "./robot/mailbox.ts";
import { FAST_POLL_MS, RobotApi } from "./robot/robot-api.ts";
import type { EngineRules } from "./rules.ts";
import { type ScriptContext, ScriptGame } from "./script/script.ts";

/** How long virtual time runs for a script's command that stays pending, before real time has to take over. */
const CUSTOM_PATIENCE_MS = 120_000;

interface EngineOptions {
  readonly manifest: Manifest;
  readonly adapters: Adapters;
  readonly rules: EngineRules;
  /** Opens every window in virtual mode, as `-ROBOT=VIRTUAL` does. */
  readonly virtual?: boolean | undefined;
  /** False turns every cache off. That is slow, and only there to show that the results are the same. */
  readonly caches?: boolean | undefined;
  /** Where a client's batches come from, besides `send` and `post`. */
  readonly mailbox?: Mailbox | undefined;
  /** What ends each line of an answer. Default LF. */
  readonly newline?: string | undefined;
  /** An observer that is added before the first scene is built, so that it misses no event. */
  readonly observer?: Observer | undefined;
}

interface FrameOptions {
  /** The time since the last frame began. Default a sixtieth of a second. */
  readonly elapsedMs?: number;
  /** Real time, to measure the frame's phases with. Without it they take no time. */
  readonly stopwatch?: () => number;
  /** Whether a poll in this frame looks into the mailbox. Default true. */
  readonly listening?: boolean;
  /** False lets time pass unseen: the frame is not counted, and does not poll. Default true. */
  readonly presents?: boolean;
  /** Asked between requests and between queued signals. If it is true, the frame stops there until the next call. */
  readonly isOverdue?: () => boolean;
}

/** The Apus runtime. It does no I/O and reads no clock: time moves only when a frame is run. */
export class Engine {
  /** What the app's script is given. */
  readonly script: ScriptGame;
  readonly #services: Services;
  readonly #game: Game;
  readonly #scriptContext: ScriptContext;
  readonly #shutdownHandlers: (() => unknown)[] = [];
  readonly #robot: RobotApi;
  readonly #frameHooks = new Set<() => void>();
  #unfinishedFrame: Generator<void> | undefined;
  #ended = false;

  constructor({ manifest, adapters, rules, virtual, caches = true, mailbox, newline = "\n", observer }: EngineOptions) {
    const services = createServices(rules.dialect, adapters, caches);
    const game = new Game(services, manifest, rules.vocabulary, virtual ? "virtual" : "physical");
    const context = { ...services, game, console: new Console(services, game) };
    this.#services = services;
    this.#game = game;
    this.#robot = new RobotApi(context, rules.commands, mailbox, newline);
    this.#scriptContext = {
      ...services,
      game,
      commands: this.#robot.commands,
      shutdownHandlers: this.#shutdownHandlers,
    };
    this.script = new ScriptGame(this.#scriptContext);
    if (game.main.manifest.stock.includes("console")) new ConsoleScene(context.console);
    listenToSignals(context, rules.signals);
    for (const { name, run } of rules.calls) {
      game.templates.builtInCalls.set(name, ([first, ...others]) => run(context, plainText(first), others));
    }
    if (observer) this.observe(observer);
    game.templates.load();
  }

  /** @internal Adds a part that most apps do without, and that is therefore loaded only when needed. */
  install(part: (context: ScriptContext, script: ScriptGame) => void): void {
    part(this.#scriptContext, this.script);
  }

  get frameNum(): number {
    return this.#services.clock.frameNum;
  }

  /** The time of the frames that could poll. Unlike `frameNum`, it goes on while the window is minimized. */
  get presentedMs(): number {
    return this.#services.clock.presentedMs;
  }

  get nowMs(): number {
    return this.#services.clock.now;
  }

  /** True once the game has exited or been disposed of. No frame runs after that. */
  get hasEnded(): boolean {
    return this.#ended;
  }

  /** Whether a request has been taken and not yet answered. */
  get isBusy(): boolean {
    return this.#robot.busy;
  }

  /** Whether the last frame was stopped, for being overdue or for a follow-up. The next call to `frame` only goes on with it. */
  get isMidFrame(): boolean {
    return this.#unfinishedFrame !== undefined;
  }

  /**
   * Whether frames should be paced by real time. A script's command may have been pending for longer than virtual time
   * should run for it, or it may wait for a promise with no timer of the game to settle it.
   */
  get awaitsRealTime(): boolean {
    const { customPendingMs, awaitsPromise } = this.#robot;
    if (customPendingMs >= CUSTOM_PATIENCE_MS) return true;
    return awaitsPromise && customPendingMs >= FAST_POLL_MS && !this.#services.timers.anyPending;
  }

  /** Whether a script's command has returned a promise and is not yet answered. */
  get awaitsPromise(): boolean {
    return this.#robot.awaitsPromise;
  }

  /**
   * Whether something cannot wait for the next request, since none may come: the rest of a frame, a person's input, the
   * exit, or a signal that the last request has queued.
   */
  get needsFrame(): boolean {
    if (this.isMidFrame || this.#game.windows.some((window) => window.hasPhysicalInput)) return true;
    return this.#services.signals.isQueued(this.#robot.answeredInFrame === this.frameNum ? undefined : EXIT_SIGNAL);
  }

  get msUntilPoll(): number {
    return this.#robot.msUntilPoll;
  }

  /** Grows whenever the picture of any window may have changed. */
  get changeCount(): number {
    return this.#game.windows.reduce((sum, window) => sum + window.ui.version, 0);
  }

  get hasInputWaiting(): boolean {
    return this.#game.windows.some((window) => window.hasPhysicalInput || window.input.queued > 0);
  }

  /** The built-in commands, the extensions if they are on, and the script's. */
  get commands(): CommandDescription[] {
    return Array.from(this.#robot.commands.values(), ({ name, description, params }) => ({
      name,
      description,
      params,
    }));
  }

  get elementNames(): string[] {
    this.#game.start();
    return this.#game.widgets.names();
  }

  /** Every window of the app, open or not, the main one first. */
  get windows(): WindowHandle[] {
    this.#game.start();
    return this.#game.windows.map((window) => new WindowHandle(this.#game, window));
  }

  /** Finds a window by its name, in any case. The default is the main one. */
  window(name = this.#game.main.name): WindowHandle {
    return new WindowHandle(this.#game, this.#game.window(name));
  }

  /** Builds the first scenes now, rather than when they are first needed. */
  start(): void {
    this.#game.start();
  }

  /** Returns the function that stops observing. */
  observe(observer: Observer): () => void {
    return this.#services.events.observe(observer);
  }

  /** Runs a hook at the end of each frame, after the poll. Returns the function that removes it. */
  afterFrame(hook: () => void): () => void {
    this.#frameHooks.add(hook);
    return () => void this.#frameHooks.delete(hook);
  }

  /** Tells the log and the observers of trouble that an adapter has met. */
  report(source: EngineProblem["source"], message: string): void {
    this.#services.log.problem(source, message);
  }

  reportMissingPicture(path: string, reason: string): void {
    this.#game.templates.report(`cannot draw ${path}: ${reason}`, [path]);
  }

  /** Reports an error that the script's own timers or promises have thrown, outside any call from the engine. */
  reportUncaught(error: unknown): void {
    this.#services.log.scriptThrew("the script", error);
  }

  /** Runs virtual frames until a batch is answered, and returns what `robot_out.txt` would hold; empty if nothing. */
  send(batch: string): string {
    let answers: string | undefined;
    this.post(batch, (text) => {
      answers = text;
    });
    while (answers === undefined) {
      if (this.#robot.customPendingMs >= CUSTOM_PATIENCE_MS)
        throw new Refusal(`a command is still pending after ${CUSTOM_PATIENCE_MS} virtual ms`);
      this.frame();
    }
    return answers;
  }

  /** As `send`, but someone else runs the frames. `respond` is called once, in the frame that answers or at the end. */
  post(batch: string, respond: (answers: string) => void): void {
    if (this.#ended) throw new Refusal("the engine has ended");
    this.#robot.post(batch, respond);
  }

  /** @internal How a wrapper of commands runs a batch's requests one by one, in the polls that the batch would have. */
  get followUps(): Pick<RobotApi, "atNextPoll" | "followUp" | "isPollOpen"> {
    return this.#robot;
  }

  /** @internal No further follow-up is coming, so a frame that has stopped for one ends now. */
  closePoll(): void {
    this.#robot.expectNoFollowUps();
    if (this.isMidFrame && this.#robot.isGivingWay) this.frame();
  }

  /** Takes a whole batch from the mailbox, without a frame. True if a request is waiting after that. */
  collect(): boolean {
    return !this.#ended && (this.#robot.collect() || this.isBusy);
  }

  step(frames = 1): void {
    if (this.isMidFrame) this.frame();
    for (let count = 0; count < frames && !this.#ended; count++) this.frame();
  }

  advance(milliseconds: number): void {
    this.step(Math.ceil(Math.fround(milliseconds / FRAME_MS)));
  }

  frame(options: FrameOptions = {}): void {
    const steps = this.#unfinishedFrame ?? this.#stepsOfFrame(options);
    this.#unfinishedFrame = undefined;
    while (!this.#ended && !steps.next().done) {
      if (!options.isOverdue || !(this.#robot.isGivingWay || options.isOverdue())) continue;
      this.#unfinishedFrame = steps;
      return;
    }
  }

  /** Reads the app's templates and sheets again. If there are mistakes they are returned, and the UI stays as it was. */
  reload(): string[] {
    return this.#game.templates.reload(this.#game.scenes.flatMap(({ view }) => view ?? []));
  }

  /** Shuts down as the engine does: waiting requests go unanswered, and no key or button stays held. */
  dispose(): void {
    if (this.#ended) return;
    this.#ended = true;
    const { log, events } = this.#services;
    this.#robot.shutDown();
    for (const window of this.#game.windows.filter((each) => each.isOpen)) {
      window.reportInputLeftOn();
      window.releaseInput();
    }
    for (const handler of this.#shutdownHandlers) log.guard("a shutdown handler", handler);
    events.emit?.({ type: "exit" });
  }

  *#stepsOfFrame({
    elapsedMs = FRAME_MS,
    stopwatch,
    listening = true,
    presents = true,
  }: FrameOptions): Generator<void> {
    const { clock, signals, timers } = this.#services;
    const { windows } = this.#game;
    this.#game.start();
    clock.begin(elapsedMs, stopwatch);
    for (const deliver of signals.takeQueued()) yield deliver();
    if (this.#game.exiting) return this.dispose();
    for (const window of windows) if (window.isOpen) window.stepInput();
    clock.endPhase(Phase.messages);
    timers.runDue(clock.now);
    for (const window of windows) if (window.isOpen) window.stepLogic();
    for (const deliver of signals.takeQueued()) yield deliver();
    clock.endPhase(Phase.logic);
    for (const window of windows) if (window.isOpen) window.stepDraw();
    clock.endPhase(Phase.render);
    if (presents) {
      for (const window of windows) if (window.isOpen) window.present();
      clock.present(!this.#game.main.state.isMinimized);
      yield* this.#robot.afterFrame(listening);
    }
    for (const hook of this.#frameHooks) hook();
    if (this.#game.exiting) this.dispose();
  }
}
