import { LineCutter } from "../../platform/lines.ts";
import { type CommandLine, type Ending, ProcessTree, type SpawnOptions } from "../../platform/process-tree.ts";
import { isTerminalLine } from "../../protocol/preview/read-reply.ts";
import { Queue } from "../../protocol/queue.ts";
import { ClientError, DEFAULT_TIMEOUT_MS, excerpt, MAX_TIMER_MS, TimeoutError } from "../errors.ts";

export interface HostProcessOptions extends SpawnOptions {
  /** How long one reply may take, counted from the one before it. 10 s by default. */
  readonly timeoutMs?: number | undefined;
  /** A host whose reply grows past this, with no terminal line, is ended. 128 million by default. */
  readonly maxReplyCharacters?: number | undefined;
  /** UTF-8 by default. With `latin1` a character is one byte, so that a relay passes on even invalid text unchanged. */
  readonly encoding?: "utf8" | "latin1" | undefined;
}

const DEFAULT_MAX_REPLY_CHARACTERS = 128_000_000;
/** What keeping a line costs beyond its text, so that a flood of short lines is stopped in time too. */
const LINE_OVERHEAD_CHARACTERS = 32;
/** How long a host gets to end by itself once its input is closed. */
const GRACE_MS = 500;

interface Waiter {
  readonly request: string;
  resolve(lines: string[]): void;
  reject(error: Error): void;
}

/** Any ui-preview host as a child process: request lines in, each reply's raw lines out. */
export class HostProcess {
  readonly #tree: ProcessTree;
  readonly #timeoutMs: number;
  readonly #maxReplyCharacters: number;
  readonly #encoding: BufferEncoding;
  /** A line needs no limit of its own, since the whole reply has one. */
  readonly #cutter = new LineCutter(Infinity);
  /** Requests without a reply yet. One that timed out keeps its place, so its late reply goes to nobody else. */
  readonly #waiting = new Queue<Waiter>();
  #timer: NodeJS.Timeout | undefined;
  #lines: string[] = [];
  #replyCharacters = 0;
  /** Why no more replies will come. */
  #endReason: string | undefined;
  /** Settles when the process has ended and its replies have been handed out. */
  readonly ended: Promise<Ending>;

  constructor(command: CommandLine, options: HostProcessOptions = {}) {
    this.#timeoutMs = Math.min(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, MAX_TIMER_MS);
    this.#maxReplyCharacters = options.maxReplyCharacters ?? DEFAULT_MAX_REPLY_CHARACTERS;
    this.#encoding = options.encoding ?? "utf8";
    this.#tree = new ProcessTree(command, options);
    this.#tree.child.stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    this.ended = this.#tree.ended.then((ending) => {
      this.#giveUp(ending.description);
      return ending;
    });
  }

  /** 0 if it could not be started. */
  get pid(): number {
    return this.#tree.child.pid ?? 0;
  }

  get stderrTail(): string {
    return this.#tree.stderrTail;
  }

  /** What the host has written since its last terminal line. */
  get unclaimedOutput(): string {
    return [...this.#lines, this.#partLine].join("\n");
  }

  /**
   * Sends one request line, which need not wait for earlier ones. The reply's lines end with the terminal line. Give a
   * `terminator` of `""` to leave the last line before `endInput` unterminated.
   */
  send(request: string, terminator = "\n"): Promise<string[]> {
    if (request.includes("\n")) return Promise.reject(new ClientError(`a request is one line: ${excerpt(request)}`));
    if (this.#endReason) return Promise.reject(new ClientError(this.#explain(request, this.#endReason)));
    return new Promise((resolve, reject) => {
      this.#waiting.push({ request, resolve, reject });
      this.#timer ??= setTimeout(() => this.#timeOut(), this.#timeoutMs);
      this.#tree.child.stdin.write(request + terminator, this.#encoding);
    });
  }

  /** Closes the host's stdin, which asks it to end. */
  endInput(): void {
    this.#tree.child.stdin.end();
  }

  /** Ends the host and all that it started, by force if it does not go by itself. */
  async close(): Promise<Ending> {
    this.endInput();
    const force = setTimeout(() => this.#giveUp("was closed"), GRACE_MS);
    return this.ended.finally(() => clearTimeout(force));
  }

  get #partLine(): string {
    return this.#cutter.unfinished.toString(this.#encoding);
  }

  #receive(chunk: Buffer): void {
    if (this.#endReason) return;
    for (const line of this.#cutter.pushAsText(chunk, this.#encoding)) {
      this.#lines.push(line);
      this.#replyCharacters += line.length + LINE_OVERHEAD_CHARACTERS;
      if (isTerminalLine(line)) this.#deliver(line);
    }
    if (this.#replyCharacters + this.#cutter.unfinishedBytes > this.#maxReplyCharacters) {
      this.#giveUp(`flooded its output, past the limit of ${this.#maxReplyCharacters} characters a reply`);
    }
  }

  #deliver(terminalLine: string): void {
    const waiter = this.#waiting.shift();
    if (!waiter) {
      this.#giveUp(`wrote "${excerpt(terminalLine)}" when no request was waiting`);
      return;
    }
    waiter.resolve(this.#lines);
    this.#lines = [];
    this.#replyCharacters = 0;
    if (this.#waiting.length > 0) this.#timer?.refresh();
    else this.#stopTimer();
  }

  #timeOut(): void {
    const stalled = this.#waiting.first;
    this.#rejectAll((waiter) => {
      const behind = waiter === stalled ? "" : ` to the earlier "${excerpt(stalled?.request ?? "")}"`;
      return new TimeoutError(this.#explain(waiter.request, `gave no reply${behind} within ${this.#timeoutMs} ms`));
    });
  }

  #giveUp(endReason: string): void {
    if (this.#endReason) return;
    this.#endReason = endReason;
    this.#rejectAll(({ request }) => new ClientError(this.#explain(request, endReason)));
    this.#waiting.drain();
    this.#tree.kill();
  }

  #rejectAll(errorFor: (waiter: Waiter) => Error): void {
    this.#stopTimer();
    for (const waiter of this.#waiting) waiter.reject(errorFor(waiter));
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #explain(request: string, what: string): string {
    const last = this.#partLine || this.#lines.at(-1);
    const progress = last === undefined ? "" : `; its output stops at "${excerpt(last)}"`;
    return this.#tree.withStderr(`${excerpt(request)}: the host ${what}${progress}`);
  }
}
