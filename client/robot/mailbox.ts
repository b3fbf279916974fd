import {
  existsSync,
  type FSWatcher,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  watch,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { describeFailure } from "../../platform/disk.ts";
import { ANSWER_FILE, REQUEST_FILE } from "../../protocol/robot/file-names.ts";
import { endsWithWholeAnswer } from "../../protocol/robot/read-answers.ts";
import { ClientError, DEFAULT_TIMEOUT_MS, MAX_TIMER_MS, TimeoutError } from "../errors.ts";

interface WaitOptions {
  /** 10 s by default. */
  readonly timeoutMs?: number | undefined;
  /** Ends the wait with the signal's reason, as when the game is known to have gone. */
  readonly signal?: AbortSignal | undefined;
  /** A half-written file can end between two answers. Only the caller knows which answers it must hold. */
  readonly isComplete?: ((answerText: string) => boolean) | undefined;
}

/** Beside the watcher, which some file systems keep silent. */
const POLL_MS = 25;
const MAX_ANSWER_BYTES = 256 * 1024 * 1024;
/** The file is not there yet, or on Windows the game still has it open. */
const TRY_AGAIN = new Set(["ENOENT", "EBUSY", "EPERM"]);

/** The client's side of `robot_in.txt` and `robot_out.txt`, as raw text. It carries one exchange at a time. */
export class Mailbox {
  readonly folder: string;
  readonly requestPath: string;
  readonly answerPath: string;
  #watcher: FSWatcher | undefined;
  #onChange: (() => void) | undefined;

  constructor(folder: string) {
    this.folder = resolve(folder);
    this.requestPath = join(this.folder, REQUEST_FILE);
    this.answerPath = join(this.folder, ANSWER_FILE);
  }

  /** Posts a batch and waits for its answers. If they do not come, a batch that the game has not taken is withdrawn. */
  async exchange(batch: string | Uint8Array, options: WaitOptions = {}): Promise<string> {
    this.#attempt(
      "remove the old answer",
      () => existsSync(this.answerPath) && rmSync(this.answerPath, { force: true }),
    );
    this.post(batch);
    try {
      return await this.receive(options);
    } catch (error) {
      this.#attempt("withdraw the request", () => rmSync(this.requestPath, { force: true }));
      throw error;
    }
  }

  /** Writes `robot_in.txt` under another name first, so that the game never reads a part of it. */
  post(batch: string | Uint8Array): void {
    const draft = `${this.requestPath}.${process.pid}.tmp`;
    this.#attempt("write a request", () => {
      writeFileSync(draft, batch);
      renameSync(draft, this.requestPath);
    });
  }

  /** Waits for a whole `robot_out.txt`, deletes it, and gives its text as written, BOM and CRs included. */
  receive({ timeoutMs = DEFAULT_TIMEOUT_MS, signal, isComplete = () => true }: WaitOptions = {}): Promise<string> {
    this.#watch();
    return new Promise((resolveText, reject) => {
      const deadline = performance.now() + Math.min(timeoutMs, MAX_TIMER_MS);
      const look = (): void => {
        try {
          const text = this.#take((whole) => endsWithWholeAnswer(whole) && isComplete(whole));
          if (text === undefined) {
            signal?.throwIfAborted();
            if (performance.now() < deadline) return;
            throw new TimeoutError(`no answer within ${Math.round(timeoutMs)} ms: ${this.#diagnose()}`);
          }
          resolveText(text);
        } catch (error) {
          reject(error);
        }
        clearInterval(poll);
        this.#onChange = undefined;
      };
      const poll = setInterval(look, POLL_MS);
      this.#onChange = look;
      look();
    });
  }

  /** Stops watching the folder. An open mailbox does not keep the process alive. */
  close(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
  }

  #watch(): void {
    try {
      this.#watcher ??= watch(this.folder, { persistent: false }, (_event, name) => {
        if (name === null || name === ANSWER_FILE) this.#onChange?.();
      }).on("error", () => this.close());
    } catch {
      // The system has no watcher to spare; the poll finds the answer.
    }
  }

  #take(isWhole: (text: string) => boolean): string | undefined {
    try {
      const size = statSync(this.answerPath, { throwIfNoEntry: false })?.size;
      if (!size) return undefined;
      if (size > MAX_ANSWER_BYTES) throw new Error("it is over the limit of 256 MB");
      const text = readFileSync(this.answerPath, "utf8");
      if (!isWhole(text)) return undefined;
      unlinkSync(this.answerPath);
      return text;
    } catch (cause) {
      if (TRY_AGAIN.has((cause as NodeJS.ErrnoException).code ?? "")) return undefined;
      throw new ClientError(`cannot read ${this.answerPath}: ${describeFailure(cause)}`, { cause });
    }
  }

  #diagnose(): string {
    if (existsSync(this.requestPath)) {
      return `nothing took ${this.requestPath}. Is the game running in that folder, with its Robot API on (-ROBOT)?`;
    }
    if (existsSync(this.answerPath)) return `${this.answerPath} is half-written, or answers another batch`;
    return "the game took the request, but has exited, is still busy with it, or dropped it while starting";
  }

  #attempt(what: string, action: () => void): void {
    try {
      action();
    } catch (cause) {
      throw new ClientError(`cannot ${what} in ${this.folder}: ${describeFailure(cause)}`, { cause });
    }
  }
}
