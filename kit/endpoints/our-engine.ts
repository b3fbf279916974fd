import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { FRAME_MS } from "../../engine/base/frame-clock.ts";
import type { EngineEvent, Mailbox } from "../../engine/index.ts";
import { type LaunchedEngine, type LaunchOptions, launchEngine } from "../../engine/node/launch.ts";
import { bytesOf, type Call, type Endpoint, NO_REPLY, type Respond, type Send } from "../chain/chain.ts";

export interface OurEngineOptions extends Omit<LaunchOptions, "mailbox" | "observer"> {
  /** Called when the engine polls, which is when a batch in the two files should be sent down the chain. */
  readonly onPoll?: (() => void) | undefined;
  readonly onEvent?: ((event: EngineEvent) => void) | undefined;
}

/** The engine's side of the calls that came through the two files. As in a real game, batches that overlap share an answer. */
class ChainMailbox implements Mailbox {
  readonly #unread: { call: Call; respond: Respond }[] = [];
  readonly #taken: Respond[] = [];

  constructor(readonly onPoll: () => void) {}

  put(call: Call, respond: Respond): void {
    this.#unread.push({ call, respond });
  }

  read(): Uint8Array | undefined {
    if (this.#unread.length === 0) this.onPoll();
    return this.#unread[0] && bytesOf(this.#unread[0].call);
  }

  remove(): void {
    for (const { respond } of this.#unread.splice(0, 1)) this.#taken.push(respond);
  }

  write(text: string): void {
    this.#taken.pop()?.({ text });
    this.releaseTaken();
  }

  releaseTaken(): void {
    while (this.#taken.length > 0) this.#taken.shift()?.(NO_REPLY);
  }

  releaseAll(): void {
    while (this.#unread.length > 0) this.remove();
    this.releaseTaken();
  }
}

/** Holds back what an engine says while it loads, since the start may yet fail, or the engine before it still be running. */
class HeldBack {
  #held: (() => void)[] | undefined = [];

  wrap<Said>(hear: ((said: Said) => void) | undefined): ((said: Said) => void) | undefined {
    return hear && ((said) => (this.#held ? void this.#held.push(() => hear(said)) : hear(said)));
  }

  release(): void {
    for (const tell of this.#held?.splice(0) ?? []) tell();
    this.#held = undefined;
  }
}

/** Our Apus engine, in this process. */
export class OurEngine implements Endpoint {
  readonly finished: Promise<void>;
  isRunning = false;
  readonly #mailbox: ChainMailbox;
  readonly #early: HeldBack;
  #isRunningFrames = false;

  static async open({ onPoll = () => {}, onEvent, onLog, ...options }: OurEngineOptions): Promise<OurEngine> {
    const [mailbox, early] = [new ChainMailbox(onPoll), new HeldBack()];
    const loaded = await launchEngine({ ...options, mailbox, observer: early.wrap(onEvent), onLog: early.wrap(onLog) });
    return new OurEngine(loaded, mailbox, early);
  }

  private constructor(
    readonly loaded: LaunchedEngine,
    mailbox: ChainMailbox,
    early: HeldBack,
  ) {
    const { engine } = loaded;
    this.#mailbox = mailbox;
    this.#early = early;
    this.finished = new Promise<void>((resolve) => engine.script.onShutdown(resolve)).then(() => mailbox.releaseAll());
    // A batch with no request in it gets no answer, and its caller must not wait for one.
    engine.afterFrame(() => engine.isBusy || mailbox.releaseTaken());
  }

  get frames(): number {
    return this.loaded.engine.frameNum;
  }

  get hasEnded(): boolean {
    return this.loaded.engine.hasEnded;
  }

  readonly send: Send = (call, respond) => {
    const { runner } = this.loaded;
    if (this.hasEnded) respond(NO_REPLY);
    else if (call.via === "library") {
      runner.send(call.text, (text) => respond({ text }));
      if (call.runsFrames) void this.#runFramesWhileBusy();
    } else {
      this.#mailbox.put(call, respond);
      runner.wake();
    }
  };

  /** Sees to it that frames are run for what the engine has been given. */
  keepGoing({ runsFrames }: Pick<Call, "runsFrames">): void {
    this.loaded.runner.wake();
    if (runsFrames) void this.#runFramesWhileBusy();
  }

  connect(): void {
    this.#early.release();
  }

  run(): void {
    if (this.hasEnded) return;
    this.isRunning = true;
    this.loaded.engine.script.log("All scenes loaded!");
    this.loaded.runner.wake();
  }

  stop(): void {
    this.loaded.engine.dispose();
  }

  async #runFramesWhileBusy(): Promise<void> {
    const { engine, runner, clock } = this.loaded;
    if (this.#isRunningFrames) return;
    this.#isRunningFrames = true;
    while ((engine.isBusy || engine.isMidFrame) && !engine.hasEnded && (clock === "manual" || runner.isPaused)) {
      engine.frame({ listening: false, isOverdue: () => false });
      // A wrapper's promise needs its turn, and so does a script's, which at length needs real time.
      if (engine.isMidFrame) await setImmediate();
      else if (engine.isBusy) await (engine.awaitsRealTime ? sleep(FRAME_MS) : undefined);
    }
    this.#isRunningFrames = false;
  }
}
