import { resolve } from "node:path";
import type { EngineEvent } from "../../engine/index.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { CommandDescription } from "../../protocol/robot/commands.ts";
import { dialectNamed } from "../../protocol/robot/dialect.ts";
import { isWholeBatch } from "../../protocol/robot/read-requests.ts";
import { ask, type Call, type Endpoint, type Interceptor } from "../chain/chain.ts";
import { CommandQueue } from "../chain/command-queue.ts";
import type { Forwarder } from "../chain/forwarder.ts";
import { suiteCommands } from "../chain/own-commands.ts";
import { replyWriter, type WriteReply } from "../chain/robot-calls.ts";
import { robotFaults } from "../faults/robot-faults.ts";
import type { GameHappening } from "../journal/happenings.ts";
import { watchRobotWire } from "../journal/robot-wire.ts";
import type { GameKnowledge, RobotWatcher } from "../lint/robot/rule.ts";
import { ROBOT_RULES } from "../lint/robot/table.ts";
import { FileServer } from "../serve/files.ts";
import { Instruments } from "./instruments.ts";
import { Session, type SessionOptions, type Wiring } from "./session.ts";

export interface GameSessionOptions extends SessionOptions {
  /** The folder of the two files and `game.log`. Without it the game is reached only in this process. */
  readonly dir?: string | undefined;
  readonly dialect: DialectName;
  /** A request file well older than this (milliseconds since 1970) is left from an earlier run. Default: now. */
  readonly startedAt?: number | undefined;
}

/** This many bytes of a file are enough to tell its encoding. */
const HEAD_BYTES = 16;
const MAX_REMEMBERED_PROBLEMS = 1000;

/** A session on the Robot API, whichever engine answers: the two files, the journal, lint and the faults. */
export abstract class GameSession<Peer extends Endpoint = Endpoint> extends Session<Peer, GameHappening> {
  /** The folder of the two files, as an absolute path. */
  readonly dir: string | undefined;
  protected server: FileServer | undefined;
  readonly #options: GameSessionOptions;
  readonly #saidProblems = new Set<string>();
  readonly #ownCommands = suiteCommands(() => this.restartGame());
  #watchers: readonly RobotWatcher[] = [];
  #consoleCalls = 0;

  constructor(options: GameSessionOptions) {
    const { dialect, dir } = options;
    const tables = { faults: robotFaults(replyWriter(dialect)), rules: ROBOT_RULES };
    super(new Instruments({ protocol: "robot", dialect }, tables, options), options);
    this.#options = options;
    this.dir = dir === undefined ? undefined : resolve(dir);
  }

  /** What lint can ask of the game, beyond what passes on the wire. */
  protected abstract readonly knowledge: GameKnowledge;

  /**
   * The text of a `robot_in.txt` in, that of `robot_out.txt` out; empty if the game exits first. On the manual clock,
   * and while paused, it runs the frames that the answers need.
   */
  send(batch: string, { fromConsole }: Pick<Call, "fromConsole"> = {}): Promise<string> {
    return this.#ask({ text: batch, via: "library", runsFrames: true, fromConsole });
  }

  /** As `send`, but it never runs a frame itself, so a test can step through a waiting request. */
  post(batch: string, { fromConsole }: Pick<Call, "fromConsole"> = {}): Promise<string> {
    return this.#ask({ text: batch, via: "library", fromConsole });
  }

  /** @internal The game's commands, ours, and those of the plug-ins. */
  get commands(): CommandDescription[] {
    const known = [...this.knowledge.commands(), ...this.#ownCommands];
    return this.plugins?.describeCommands(known) ?? known;
  }

  /** How a plug-in's requests reach the game, if there is a better way than in batches. */
  protected directForwarder(_writeReply: WriteReply): Forwarder | undefined {
    return undefined;
  }

  /** What `understudy.reset` does. */
  protected restartGame(): Promise<void> {
    return this.restartEndpoint();
  }

  /** The request file may have changed. */
  protected onRequestFile(): void {
    this.server?.poll();
  }

  protected override onListening(): void {
    this.onRequestFile();
  }

  protected override async acquire(): Promise<void> {
    const { dialect, startedAt = Date.now() } = this.#options;
    if (this.dir === undefined || this.server) return;
    this.server = await FileServer.open({
      dir: this.dir,
      staleBeforeMs: startedAt - dialectNamed(dialect).staleAfterMs,
      send: this.exchange,
      writeReply: replyWriter(dialect),
      takes: (call) => this.#takes(call),
      onChange: () => this.isListening && this.onRequestFile(),
      onUnfinished: (file) =>
        this.tell({
          type: "batch-incomplete",
          bytes: file.length,
          head: [...file.subarray(0, HEAD_BYTES)],
          ...(Buffer.from(file).includes("===") && { hasMarker: true }),
        }),
      onProblem: (message) => this.reportOnce(message),
      onDisplaced: () => this.endpoint.stop(),
    });
  }

  protected override async release(hasBegun: boolean): Promise<void> {
    const { server } = this;
    this.server = undefined;
    await server?.close(hasBegun);
  }

  protected override wire(): Wiring {
    const { findings, isWatching } = this.instruments;
    const commands = () => this.commands;
    const watchers = findings?.watch(ROBOT_RULES, { ...this.knowledge, commands }) ?? [];
    this.#watchers = watchers;
    const hasUnreadAnswer = () => this.server?.hasUnreadAnswer() === true;
    return {
      beforeFaults: isWatching ? [watchRobotWire((each) => this.tell(each), hasUnreadAnswer), this.#countConsole] : [],
      afterFaults: [this.#commandQueue().intercept],
      finish: (isLast) => {
        // A request of the run before a reset is stale, however young it is.
        this.server?.clean();
        if (isLast) for (const watcher of watchers) watcher.finish?.();
      },
    };
  }

  /** Gives the journal and lint something that the wire, the folder or our engine has shown. */
  protected tell(happening: GameHappening, frame?: number): void {
    const mark = happening.type === "request" && happening.command === "understudy.mark" && happening.params.NAME;
    if (mark) this.instruments.record({ type: "mark", name: mark });
    this.instruments.record(happening, frame);
    if ("from" in happening) return;
    for (const watcher of this.#watchers) watcher.hear(happening);
  }

  /** While a person's request from the inspector runs, what the engine does is not the client's doing. */
  protected tellEngineEvent({ frame, ...happening }: EngineEvent): void {
    if (this.#consoleCalls > 0) this.instruments.record(happening, frame);
    else this.tell(happening, frame);
  }

  /** Trouble with the files is said once, although it may come back at every poll. */
  protected reportOnce(message: string): void {
    if (this.#saidProblems.has(message)) return;
    if (this.#saidProblems.size >= MAX_REMEMBERED_PROBLEMS) this.#saidProblems.clear();
    this.#saidProblems.add(message);
    this.server?.log.write(message);
    this.tell({ type: "problem", source: "mailbox", message });
    this.instruments.onProblem(message);
  }

  #commandQueue(): CommandQueue {
    const wrappers = this.plugins?.commands ?? [];
    const writeReply = replyWriter(this.#options.dialect);
    const direct = wrappers.length > 0 ? this.directForwarder(writeReply) : undefined;
    return new CommandQueue({ wrappers, own: this.#ownCommands, writeReply, direct, hasEnded: () => this.hasEnded });
  }

  async #ask(call: Call): Promise<string> {
    if (this.hasEnded && !this.isResetting) throw new Refusal("the engine has ended");
    if (!isWholeBatch(call.text)) throw new Refusal("the batch is not complete: it needs a === line");
    return (await ask(this.exchange, call)).text;
  }

  #takes(call: Call): boolean {
    return this.isListening && !this.instruments.faults.hooks.some((hooks) => hooks.leavesUntaken?.(call));
  }

  readonly #countConsole: Interceptor = (call, respond, next) => {
    if (!call.fromConsole) return next(call, respond);
    this.#consoleCalls++;
    next(call, (reply) => {
      this.#consoleCalls--;
      respond(reply);
    });
  };
}
