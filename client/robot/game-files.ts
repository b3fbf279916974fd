import { existsSync, type FSWatcher, readFileSync, type Stats, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { atExit } from "../../platform/at-exit.ts";
import { codeOf, describeFailure, readBytes } from "../../platform/disk.ts";
import { takeLock } from "../../platform/file-lock.ts";
import { isHeld, removeFile, replaceFile, retryWhileHeld } from "../../platform/held-files.ts";
import { watchForFile } from "../../platform/watch.ts";
import { ANSWER_FILE, REQUEST_FILE } from "../../protocol/robot/file-names.ts";
import { endsWithWholeAnswer } from "../../protocol/robot/read-answers.ts";
import { ClientError, DEFAULT_TIMEOUT_MS, TimeoutError } from "../errors.ts";

interface WaitOptions {
  /** 10 s by default. */
  readonly timeoutMs?: number | undefined;
  /** Ends the wait with the signal's reason, as when the game is known to have gone. */
  readonly signal?: AbortSignal | undefined;
  /** A half-written file can end between two answers. Only the caller knows which answers it must hold. */
  readonly isComplete?: ((answerText: string) => boolean) | undefined;
  /** Called by `exchange` once the batch is in the request file. */
  readonly onPosted?: (() => void) | undefined;
}

/** A poll runs beside the watcher, which some file systems keep silent. */
const POLL_MS = 25;
const MAX_ANSWER_BYTES = 256 * 1024 * 1024;
/** A client that knows nothing of our lock gets this long to finish writing its request, or to read its answer. */
const COURTESY_MS = 500;
const LOCK_FILE = "robot_in.lock";
const GAME_ADVICE = "Is the game running in that folder, with its Robot API on (-ROBOT)?";

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });
const versionOf = (stats: Stats | undefined) => stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;

/**
 * The client's side of `robot_in.txt` and `robot_out.txt`, as raw text. `exchange` shares the folder safely with other
 * clients. `post`, `receive` and `withdraw` are its bare steps, for a caller that has the folder to itself.
 */
export class GameFiles {
  readonly folder: string;
  readonly requestPath: string;
  readonly answerPath: string;
  readonly #encoding: BufferEncoding;
  #watcher: FSWatcher | undefined;
  #onChange: (() => void) | undefined;
  #posted: Buffer | undefined;
  /** An answer file that is not to be given out: it was there before our request, or was read and could not be deleted. */
  #oldAnswer: string | undefined;
  /** Whether the game took a batch of ours and we gave up waiting, so that the next answer file is ours to delete. */
  #expectsLateAnswer = false;

  /** With `latin1` a character of an answer is one byte, so that a relay passes on even invalid text unchanged. */
  constructor(folder: string, encoding: "utf8" | "latin1" = "utf8") {
    this.#encoding = encoding;
    this.folder = resolve(folder);
    this.requestPath = join(this.folder, REQUEST_FILE);
    this.answerPath = join(this.folder, ANSWER_FILE);
  }

  /** Posts a batch in its turn and waits for its answers. If they do not come, the folder is left as it was found. */
  exchange(batch: string | Uint8Array, options: WaitOptions = {}): Promise<string> {
    return this.withTurn(options, async () => {
      const replaced = await this.#postWhenFree(Buffer.from(batch), options);
      options.onPosted?.();
      let isWaiting = true;
      // A request that outlived this process would be run by the next game to start.
      const forget = atExit(() => isWaiting && this.#withdrawIfPossible(replaced));
      try {
        return await this.receive(options);
      } catch (error) {
        this.#expectsLateAnswer = !this.withdraw(replaced);
        throw error;
      } finally {
        isWaiting = false;
        forget();
      }
    });
  }

  /** The two files carry one exchange at a time, so our clients take turns at them, in one process or in several. */
  async withTurn<Value>(options: WaitOptions, work: () => Promise<Value>): Promise<Value> {
    const { timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
    const path = join(this.folder, LOCK_FILE);
    const release = await takeLock(path, timeoutMs, signal).catch((cause) => {
      throw signal?.aborted ? cause : this.#failure("write a request", cause);
    });
    if (!release)
      throw new TimeoutError(`wait for a turn: gave up after ${timeoutMs} ms; another client holds ${path}`);
    return work().finally(release);
  }

  /** Writes `robot_in.txt`, whatever is there. */
  post(batch: string | Uint8Array): void {
    this.#posted = Buffer.from(batch);
    this.#attempt("write a request", () => replaceFile(this.requestPath, batch));
  }

  /** Takes back the last batch, if that is what `robot_in.txt` still holds, and puts `replaced` in its place. */
  withdraw(replaced?: Uint8Array): boolean {
    return this.#attempt("withdraw the request", () => {
      if (!this.#posted || !this.#readRequest()?.equals(this.#posted)) return false;
      if (replaced) replaceFile(this.requestPath, replaced);
      else removeFile(this.requestPath);
      return true;
    });
  }

  /** Waits for a whole `robot_out.txt`, deletes it, and gives its text as written, BOM and CRs included. */
  async receive(options: WaitOptions = {}): Promise<string> {
    const { isComplete = () => true } = options;
    const found = await this.#poll("read the answer", options, () => {
      const stats = statOf(this.answerPath);
      if (!stats?.size || versionOf(stats) === this.#oldAnswer) return undefined;
      if (stats.size > MAX_ANSWER_BYTES) throw new Error("it is over the limit of 256 MB");
      const text = readFileSync(this.answerPath, this.#encoding);
      return endsWithWholeAnswer(text) && isComplete(text) ? { text, stats } : undefined;
    });
    if (!found) throw timeout(options, this.#diagnose());
    this.#oldAnswer = versionOf(found.stats);
    // An answer that stays held is still the answer, so failing to delete it is no error.
    const isDeleted = await this.#poll("delete the answer", { timeoutMs: COURTESY_MS }, () => {
      if (versionOf(statOf(this.answerPath)) === this.#oldAnswer) removeFile(this.answerPath);
      return true;
    });
    if (isDeleted) this.#oldAnswer = undefined;
    return found.text;
  }

  /** Stops watching the folder. An open watcher does not keep the process alive. */
  close(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
  }

  /** Waits for another program's exchange to end, then posts. Gives the unfinished request that it replaced, if any. */
  async #postWhenFree(batch: Buffer, options: WaitOptions): Promise<Buffer | undefined> {
    const courtesyMs = Math.min(COURTESY_MS, (options.timeoutMs ?? Infinity) / 2);
    const isFresh = (path: string) => Math.abs(Date.now() - (statOf(path)?.mtimeMs ?? 0)) < courtesyMs;
    let otherRequestSeenAt = -Infinity;
    const outcome = await this.#poll("write a request", options, () => {
      if (this.#expectsLateAnswer) removeFile(this.answerPath);
      this.#expectsLateAnswer = false;
      const replaced = this.#readRequest();
      if (replaced?.includes("===")) otherRequestSeenAt = performance.now();
      if (performance.now() - otherRequestSeenAt <= courtesyMs) return undefined;
      if (isFresh(this.requestPath) || isFresh(this.answerPath)) return undefined;
      this.#oldAnswer = versionOf(statOf(this.answerPath));
      replaceFile(this.requestPath, batch);
      this.#posted = batch;
      return { replaced };
    });
    if (outcome) return outcome.replaced;
    if (!existsSync(this.requestPath)) throw timeout(options, `another program keeps using ${this.folder}`);
    throw timeout(options, `nothing took the request that another client has in ${this.requestPath}. ${GAME_ADVICE}`);
  }

  #withdrawIfPossible(replaced: Uint8Array | undefined): void {
    try {
      this.withdraw(replaced);
    } catch {
      // The process is exiting, and its other clean-ups must still run.
    }
  }

  #readRequest(): Buffer | undefined {
    try {
      return existsSync(this.requestPath) ? readBytes(this.requestPath) : undefined;
    } catch (error) {
      if (codeOf(error) === "ENOENT") return undefined;
      throw error;
    }
  }

  /** Repeats `attempt` until it gives a result; undefined if the time runs out. A held file only means another try. */
  async #poll<Result>(what: string, options: WaitOptions, attempt: () => Result | undefined) {
    this.#watcher ??= watchForFile(this.folder, ANSWER_FILE, () => this.#onChange?.());
    const deadline = performance.now() + (options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
    for (;;) {
      try {
        const result = attempt();
        if (result !== undefined) return result;
      } catch (cause) {
        const hasVanished = codeOf(cause) === "ENOENT" && existsSync(this.folder);
        if (!isHeld(cause) && !hasVanished) throw this.#failure(what, cause);
      }
      options.signal?.throwIfAborted();
      if (!(performance.now() < deadline)) return undefined;
      await this.#nextChange();
    }
  }

  #nextChange(): Promise<void> {
    return new Promise((wake) => {
      const poll = setTimeout(wake, POLL_MS);
      this.#onChange = () => {
        clearTimeout(poll);
        wake();
      };
    });
  }

  #diagnose(): string {
    if (existsSync(this.requestPath)) return `nothing took ${this.requestPath}. ${GAME_ADVICE}`;
    const answer = versionOf(statOf(this.answerPath));
    if (answer && answer !== this.#oldAnswer) return `${this.answerPath} is half-written, or answers another batch`;
    return "the game took the request, but has exited, is still busy with it, or dropped it while starting";
  }

  #attempt<Result>(what: string, action: () => Result): Result {
    try {
      return retryWhileHeld(action);
    } catch (cause) {
      throw this.#failure(what, cause);
    }
  }

  #failure(what: string, cause: unknown): ClientError {
    return new ClientError(`cannot ${what} in ${this.folder}: ${describeFailure(cause)}`, { cause });
  }
}

function timeout({ timeoutMs = DEFAULT_TIMEOUT_MS }: WaitOptions, reason: string): TimeoutError {
  return new TimeoutError(`no answer within ${Math.round(timeoutMs)} ms: ${reason}`);
}
