import { Refusal } from "../protocol/refusal.ts";
import type { CommandDescription } from "../protocol/robot/commands.ts";
import { ScriptGame } from "./app/script.ts";
import { FRAME_MS, Phase } from "./clock/frame-clock.ts";
import type { Observer } from "./events.ts";
import { Game, type GameOptions } from "./game.ts";
import { WindowHandle } from "./inspection.ts";
import type { Problem } from "./log.ts";
import { type Mailbox, MemoryMailbox } from "./robot/mailbox.ts";
import { RobotApi } from "./robot/robot-api.ts";

/** How long virtual time runs for a script's command that stays pending, before real time has to take over. */
const CUSTOM_PATIENCE_MS = 120_000;

interface EngineOptions extends GameOptions {
  /** Where a client's batches come from, besides `send` and `post`. */
  readonly mailbox?: Mailbox | undefined;
  /** What ends each line of an answer. Default LF. */
  readonly newline?: string | undefined;
  /** Hears everything from the first scene on. */
  readonly observer?: Observer | undefined;
}

interface FrameOptions {
  /** Since the last frame began. Default a sixtieth of a second. */
  readonly elapsedMs?: number;
  /** Real time, to measure the frame's phases with. Without it they take no time. */
  readonly stopwatch?: () => number;
  /** Whether a poll in this frame looks into the mailbox. Default true. */
  readonly listening?: boolean;
}

/** The Apus runtime. It does no I/O and reads no clock: time moves only when a frame is run. */
export class Engine {
  /** What the app's script is given. */
  readonly script: ScriptGame;
  private readonly game: Game;
  private readonly robot: RobotApi;
  private posted: { mailbox: MemoryMailbox; resolve: (answers: string) => void }[] = [];
  private readonly frameHooks = new Set<() => void>();
  private ended = false;

  constructor(options: EngineOptions) {
    this.game = new Game(options);
    if (options.observer) this.observe(options.observer);
    this.game.templates.load();
    this.robot = new RobotApi(this.game, options.mailbox, options.newline ?? "\n");
    this.script = new ScriptGame(this.game);
  }

  get frameNum(): number {
    return this.game.clock.frameNum;
  }

  get nowMs(): number {
    return this.game.clock.now;
  }

  /** True once the game has exited or been disposed of. No frame runs after that. */
  get hasEnded(): boolean {
    return this.ended;
  }

  /** Whether a request has been taken and not yet answered. */
  get isBusy(): boolean {
    return this.robot.busy;
  }

  /** Whether a script's command has been pending for longer than virtual time should run for it. */
  get awaitsRealTime(): boolean {
    return this.robot.customPendingMs >= CUSTOM_PATIENCE_MS;
  }

  /** Whether a script's command has returned a promise and is not yet answered. */
  get awaitsPromise(): boolean {
    return this.robot.awaitsPromise;
  }

  get msUntilPoll(): number {
    return this.robot.msUntilPoll;
  }

  /** Grows whenever the picture of any window may have changed. */
  get changeCount(): number {
    return this.game.windows.reduce((sum, window) => sum + window.pictureVersion, 0);
  }

  get hasInputWaiting(): boolean {
    return this.game.windows.some((window) => window.hasInputWaiting);
  }

  /** The built-in commands, the extensions if they are on, and the script's. */
  get commands(): CommandDescription[] {
    return Array.from(this.game.commands.values(), ({ name, description, params }) => ({ name, description, params }));
  }

  get elementNames(): string[] {
    this.game.refreshUi();
    return this.game.names.list();
  }

  /** Every window of the app, open or not, the main one first. */
  get windows(): WindowHandle[] {
    this.game.start();
    return this.game.windows.map((window) => new WindowHandle(window));
  }

  /** By name, in any case; the main one by default. */
  window(name = this.game.main.name): WindowHandle {
    return new WindowHandle(this.game.window(name));
  }

  /** Builds the first scenes now, rather than when they are first needed. */
  start(): void {
    this.game.start();
  }

  /** Returns the function that stops observing. */
  observe(observer: Observer): () => void {
    return this.game.events.observe(observer);
  }

  /** Runs a hook at the end of each frame, after the poll. Returns the function that removes it. */
  afterFrame(hook: () => void): () => void {
    this.frameHooks.add(hook);
    return () => void this.frameHooks.delete(hook);
  }

  /** Tells the log and the observers of trouble that an adapter has met. */
  report(source: Problem["source"], message: string): void {
    this.game.log.problem(source, message);
  }

  /** Runs virtual frames until a batch is answered, and returns what `robot_out.txt` would hold; empty if nothing. */
  send(batch: string): string {
    const mailbox = this.accept(batch);
    while (!mailbox.hasUnreadAnswer() && this.isBusy) {
      if (this.awaitsRealTime) throw new Refusal(`a command is still pending after ${CUSTOM_PATIENCE_MS} virtual ms`);
      this.frame();
    }
    return mailbox.take() ?? "";
  }

  /** As `send`, but someone else runs the frames. Its answers never mix with those of the mailbox's client. */
  post(batch: string): Promise<string> {
    return new Promise((resolve) => this.posted.push({ mailbox: this.accept(batch), resolve }));
  }

  /** With no frame run: retries a write that failed, and takes a whole batch from the mailbox. True if there was one. */
  collect(): boolean {
    this.robot.flush();
    return !this.ended && this.robot.collect();
  }

  step(frames = 1): void {
    for (let count = 0; count < frames && !this.ended; count++) this.frame();
  }

  advance(milliseconds: number): void {
    this.step(Math.ceil(Math.fround(milliseconds / FRAME_MS)));
  }

  frame({ elapsedMs = FRAME_MS, stopwatch, listening = true }: FrameOptions = {}): void {
    if (this.ended) return;
    const { clock, signals, windows } = this.game;
    this.game.start();
    clock.begin(elapsedMs, stopwatch);
    signals.deliverQueued();
    if (this.game.exiting) {
      this.dispose();
      return;
    }
    for (const window of windows) if (window.isOpen) window.stepInput();
    clock.endPhase(Phase.messages);
    for (const window of windows) if (window.isOpen) window.stepLogic();
    signals.deliverQueued();
    clock.endPhase(Phase.logic);
    for (const window of windows) if (window.isOpen) window.stepDraw();
    clock.endPhase(Phase.render);
    clock.present();
    this.robot.afterFrame(listening);
    if (this.posted.length > 0) this.resolvePosted();
    for (const hook of this.frameHooks) hook();
    if (this.game.exiting) this.dispose();
  }

  /** Reads the app's templates and sheets again. If there are mistakes they are returned, and the UI stays as it was. */
  reload(): string[] {
    return this.game.templates.reload();
  }

  /** Shuts down as the engine does: waiting requests go unanswered, and no key or button stays held. */
  dispose(): void {
    if (this.ended) return;
    this.ended = true;
    const { windows, shutdownHandlers, log, events } = this.game;
    this.robot.shutDown();
    for (const window of windows.filter((each) => each.isOpen)) {
      window.reportInputLeftOn();
      window.releaseInput();
    }
    for (const handler of shutdownHandlers) log.guard("a shutdown handler", handler);
    this.resolvePosted();
    events.emit?.({ type: "exit" });
  }

  private accept(batch: string): MemoryMailbox {
    if (this.ended) throw new Refusal("the engine has ended");
    const mailbox = new MemoryMailbox();
    mailbox.put(batch);
    if (!this.robot.collectFrom(mailbox)) throw new Refusal("the batch is not complete: it needs a === line");
    return mailbox;
  }

  private resolvePosted(): void {
    this.posted = this.posted.filter(({ mailbox, resolve }) => {
      if (!mailbox.hasUnreadAnswer() && this.isBusy) return true;
      resolve(mailbox.take() ?? "");
      return false;
    });
  }
}
