import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { excerpt, TimeoutError } from "../../client/errors.ts";
import { playingTimeMs } from "../../client/robot/connection.ts";
import { GameFiles } from "../../client/robot/game-files.ts";
import { isFolder } from "../../platform/find-file.ts";
import type { CommandLine, ProcessTree } from "../../platform/process-tree.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { makeTemporaryFolder } from "../../platform/temporary-folder.ts";
import { messageOf } from "../../protocol/refusal.ts";
import { bytesOf, type Call, type Endpoint, fromLatin1, NO_REPLY, type Respond, type Send } from "../chain/chain.ts";
import { requestsOf } from "../chain/robot-calls.ts";
import { awaitScenes, startGameProcess } from "./game-process.ts";
import type { TargetOptions } from "./target.ts";

/** A batch with no command in it may get no answer, so it is waited for only through a few of the slow polls. */
const UNANSWERABLE_MS = 1500;
/** An answer file that lacks some answers may be half-written. One that has stayed so for this long is all there will be. */
const SETTLED_MS = 5000;
/** How often a batch that is to join the one before it looks whether the game has taken that one. */
const JOIN_POLL_MS = 5;
/** How long a game that has been asked to exit gets to go by itself, so that its exit status is known. */
const EXIT_MS = 250;

interface Job {
  readonly call: Call;
  readonly respond: Respond;
  /** The IDs that its answers must have, one character a byte. */
  readonly ids: readonly string[];
}

/** Any game, reached through its two files. Batches and answers pass byte for byte, as soon as they are there. */
export class GameFolder implements Endpoint {
  /** The wire does not count frames. */
  readonly frames = 0;
  readonly finished: Promise<void>;
  readonly #files: GameFiles;
  readonly #options: TargetOptions;
  readonly #ending = new AbortController();
  readonly #queued: Job[] = [];
  /** The jobs that have been given to the game. More than one only when the client's batches overlap. */
  readonly #posted: Job[] = [];
  #working: Promise<void> | undefined;
  #process: ProcessTree | undefined;
  #isReady = false;

  /** A game that is already running there. It is never ended from here. */
  static async connect(dir: string, options: TargetOptions): Promise<GameFolder> {
    if (!isFolder(dir)) throw new SetupError(`${dir} is not a folder`);
    return new GameFolder(dir, options, () => {}).#ready();
  }

  /** A game that is started by a command, in a fresh folder, and ended with the endpoint. */
  static start(command: CommandLine, app: string | undefined, options: TargetOptions): Promise<GameFolder> {
    const folder = makeTemporaryFolder(options.onProblem);
    const game = new GameFolder(folder.path, options, folder.remove);
    game.#own(startGameProcess(command, folder.path, app));
    return game.#ready();
  }

  private constructor(dir: string, options: TargetOptions, removeFolder: () => void) {
    this.#files = new GameFiles(dir, "latin1");
    this.#options = options;
    this.finished = new Promise((resolve) => this.#ending.signal.addEventListener("abort", resolve)).then(async () => {
      await this.#working;
      this.#process?.stop();
      await this.#process?.ended;
      this.#files.close();
      removeFolder();
    });
  }

  /** The game's own folder, as an absolute path. */
  get dir(): string {
    return this.#files.folder;
  }

  get hasEnded(): boolean {
    return this.#ending.signal.aborted;
  }

  readonly send: Send = (call, respond) => {
    if (this.hasEnded) return respond(NO_REPLY);
    const ids = requestsOf(call).flatMap(({ id, command }) => (command ? Buffer.from(id).toString("latin1") : []));
    this.#queued.push({ call, respond, ids });
    this.#working ??= this.#work();
  };

  stop(): void {
    this.#ending.abort(new Error("the run has ended"));
  }

  #own(game: ProcessTree): void {
    this.#process = game;
    void game.ended.then(({ status, description }) => {
      const message = game.withStderr(`the target ${description}`);
      if (status !== 0 && !this.hasEnded && this.#isReady) this.#options.onFailure(message);
      this.#ending.abort(new Error(message));
    });
  }

  async #ready(): Promise<GameFolder> {
    const { timeoutMs } = this.#options;
    const silence = `the target did not answer in ${this.dir} within ${timeoutMs} ms`;
    const advice = this.#process ? 'It must work in the folder "$ROBOT_DIR"' : "It must be running there";
    const timer = setTimeout(() => {
      const message = `${silence}. ${advice}, with its Robot API on (-ROBOT); --target-timeout gives it longer`;
      this.#ending.abort(new Error(this.#process?.withStderr(message) ?? message));
    }, timeoutMs);
    try {
      await awaitScenes(this.#files, this.#ending.signal);
      this.#isReady = true;
      return this;
    } catch (cause) {
      this.stop();
      await this.finished;
      throw new SetupError(messageOf(cause), { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  async #work(): Promise<void> {
    const joining = setInterval(() => this.#join(), JOIN_POLL_MS);
    for (let job = this.#queued.shift(); job; job = this.#queued.shift()) await this.#exchange(job);
    clearInterval(joining);
    this.#working = undefined;
  }

  /** A client may send a batch while its last one waits, even to end that wait. Nobody else's batches are mixed with those. */
  #join(): void {
    const [first, next] = [this.#posted[0], this.#queued.find(({ call }) => call.via === "transport")];
    if (first?.call.via !== "transport" || !next || existsSync(this.#files.requestPath)) return;
    try {
      this.#files.post(bytesOf(next.call));
      this.#posted.push(...this.#queued.splice(this.#queued.indexOf(next), 1));
    } catch {
      // The batch stays queued, and its own exchange will say what is wrong.
    }
  }

  async #exchange(job: Job): Promise<void> {
    const playingMs = requestsOf(job.call).reduce(
      (sum, { command, params }) => sum + playingTimeMs([command, Object.fromEntries(params)]),
      0,
    );
    const timeoutMs = job.ids.length === 0 ? UNANSWERABLE_MS : this.#options.timeoutMs + playingMs;
    const waiting = () => ({ timeoutMs, signal: this.#ending.signal, isComplete: this.#completeness() });
    let isPosted = false;
    const onPosted = () => {
      isPosted = true;
      this.#posted.push(job);
    };
    try {
      this.#ending.signal.throwIfAborted();
      this.#deliver(await this.#files.exchange(bytesOf(job.call), { ...waiting(), onPosted }));
      while (this.#posted.some(({ ids }) => ids.length > 0)) this.#deliver(await this.#files.receive(waiting()));
    } catch (error) {
      if (!(error instanceof TimeoutError && this.#posted.every(({ ids }) => ids.length === 0) && isPosted)) {
        await this.#fail(job, error);
      }
    }
    for (const { respond } of isPosted ? this.#posted.splice(0) : [job]) respond(NO_REPLY);
  }

  /** The jobs that the game has taken, which are those that its next answer file is for. */
  #taken(): Job[] {
    return this.#posted.length > 1 && existsSync(this.#files.requestPath) ? this.#posted.slice(0, -1) : this.#posted;
  }

  #completeness(): (text: string) => boolean {
    let seen = { text: "", at: 0 };
    return (text) => {
      if (text !== seen.text) seen = { text, at: performance.now() };
      const wanted = this.#taken().flatMap(({ ids }) => ids);
      const found = countAnswered(wanted, text);
      return found === wanted.length || (found > 0 && performance.now() - seen.at > SETTLED_MS);
    };
  }

  /** The latest of the jobs that the file answers gets all of it, as the client would from the game. */
  #deliver(text: string): void {
    const last = this.#posted.findLastIndex(({ ids }, index) => index === 0 || countAnswered(ids, text) > 0);
    const answered = this.#posted.splice(0, Math.min(last + 1, this.#taken().length));
    answered.pop()?.respond(fromLatin1(text));
    for (const { respond } of answered) respond(NO_REPLY);
  }

  async #fail({ call }: Job, error: unknown): Promise<void> {
    // A game of ours that has died says more than the silence that it left.
    if (this.#process) await Promise.race([this.#process.ended, sleep(EXIT_MS, undefined, { ref: false })]);
    if (this.hasEnded) return;
    const asked = excerpt([...new Set(requestsOf(call).map(({ command }) => command))].join(", "));
    const message = `the target failed on ${asked}: ${messageOf(error)}`;
    this.#options.onFailure(this.#process?.withStderr(message) ?? message);
    this.stop();
  }
}

/** How many of the IDs, which may repeat, have an answer in the file. */
function countAnswered(ids: readonly string[], text: string): number {
  const counts = new Map<string, number>();
  for (const [, id = ""] of text.matchAll(/^(?:\xEF\xBB\xBF)?ID: ?([^\r\n]*)\r?\nSTATUS: /gm)) {
    counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  return ids.filter((id) => (counts.set(id, (counts.get(id) ?? 0) - 1).get(id) ?? -1) >= 0).length;
}
