import { isUtf8 } from "node:buffer";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FileMailbox } from "../../engine/node/file-mailbox.ts";
import { GameLog } from "../../engine/node/game-log.ts";
import { watchFolder } from "../../engine/node/watch-folder.ts";
import { describeFailure } from "../../platform/disk.ts";
import { messageOf } from "../../protocol/refusal.ts";
import { ANSWER_FILE, REQUEST_FILE } from "../../protocol/robot/file-names.ts";
import { isWholeBatch } from "../../protocol/robot/read-requests.ts";
import { bytesOf, type Call, type Reply, type Send } from "../chain/chain.ts";
import { joinReplies, type WriteReply } from "../chain/robot-calls.ts";
import { UnfinishedBatch } from "./unfinished-batch.ts";

export interface FileServerOptions {
  readonly dir: string;
  /** A request file from before this time, in milliseconds since 1970, was left by an earlier run. */
  readonly staleBeforeMs: number;
  readonly send: Send;
  readonly writeReply: WriteReply;
  /** Whether a batch can be taken now. */
  takes(call: Call): boolean;
  /** The request file may have changed, so it is worth calling `poll`. */
  onChange(): void;
  /** A request file has been given up on, because its `===` line never came. */
  onUnfinished(contents: Uint8Array): void;
  onProblem(message: string): void;
  /** Another engine has taken the folder. */
  onDisplaced(): void;
}

/** The game's side of a folder: it takes each batch from `robot_in.txt`, and writes its answers to `robot_out.txt`. */
export class FileServer {
  readonly #options: FileServerOptions;
  readonly #files: FileMailbox;
  readonly #unfinished: UnfinishedBatch;
  readonly #decoder = new TextDecoder();
  readonly #stopWatching: () => void;
  /** Answers whose write failed. They are tried again at each poll. */
  #unwritten: Reply | undefined;
  /** Set while a fault makes a write take time. Later answers wait for it. */
  #slowWrites: Promise<void> | undefined;

  /** Claims the folder. If another engine has it, that is a `SetupError`. */
  static async open(options: FileServerOptions): Promise<FileServer> {
    return new FileServer(options, await GameLog.open(options.dir, options));
  }

  private constructor(
    options: FileServerOptions,
    readonly log: GameLog,
  ) {
    const { dir, onProblem } = options;
    this.#options = options;
    this.#files = new FileMailbox(dir, onProblem);
    this.#files.clean(options.staleBeforeMs);
    this.#unfinished = new UnfinishedBatch(options.onUnfinished);
    this.#stopWatching = watchFolder(dir, {
      onRequest: options.onChange,
      onFolderGone: () => onProblem(`${dir} is gone; no request can arrive until it is made again`),
    });
  }

  hasUnreadAnswer(): boolean {
    return this.#files.hasUnreadAnswer();
  }

  /** Deletes the two files. */
  clean(): void {
    this.#files.clean(Infinity);
  }

  poll(): void {
    const { takes, send, onProblem, writeReply } = this.#options;
    if (this.#unwritten) this.#write(this.#unwritten);
    let call: Call | undefined;
    try {
      call = this.#read();
    } catch (error) {
      onProblem(messageOf(error));
      this.#files.remove();
      this.#deliver(writeReply([{ id: "", status: "ERROR", message: messageOf(error) }]));
    }
    if (!call || !takes(call)) return;
    this.#files.remove();
    if (!isUtf8(bytesOf(call))) onProblem(`${REQUEST_FILE} is not UTF-8, so some of its text is garbled`);
    send(call, (reply) => this.#deliver(reply));
  }

  /** Lets go of the folder, once the answers on their way have been written. */
  async close(hasBegun: boolean): Promise<void> {
    this.#stopWatching();
    try {
      this.#read();
    } catch {
      // A file that cannot be read is no unfinished batch.
    }
    this.#unfinished.giveUp();
    await this.#slowWrites;
    if (hasBegun) this.log.close();
    else this.log.abandon();
  }

  #read(): Call | undefined {
    const bytes = this.#files.read();
    const text = this.#decoder.decode(bytes);
    const isWhole = isWholeBatch(text);
    this.#unfinished.see(bytes, isWhole);
    // Windows PowerShell's `>` writes UTF-16, which the real engine would leave there in silence.
    if (bytes?.[0] === 0xff && bytes[1] === 0xfe) {
      this.#options.onProblem(`${REQUEST_FILE} is UTF-16, and is not read; write it as UTF-8`);
    }
    return isWhole ? { text, bytes, via: "transport" } : undefined;
  }

  #deliver(reply: Reply): void {
    if (!reply.text) return;
    if (!reply.split && !this.#slowWrites) {
      this.#write(this.#unwritten ? joinReplies([this.#unwritten, reply]) : reply);
      return;
    }
    const written: Promise<void> = Promise.resolve(this.#slowWrites).then(async () => {
      await this.#writeSlowly(reply);
      if (this.#slowWrites === written) this.#slowWrites = undefined;
    });
    this.#slowWrites = written;
  }

  #write(reply: Reply): void {
    this.#unwritten = this.#files.write(reply.bytes ?? reply.text) ? undefined : reply;
  }

  /** A split reply is written in place, as the real engine writes every one. */
  async #writeSlowly(reply: Reply): Promise<void> {
    if (!reply.split) return this.#write(reply);
    const [bytes, path] = [bytesOf(reply), join(this.#options.dir, ANSWER_FILE)];
    try {
      const file = openSync(path, "w");
      try {
        writeFileSync(file, bytes.subarray(0, reply.split.atByte));
        await reply.split.pause();
        writeFileSync(file, bytes.subarray(reply.split.atByte));
      } finally {
        // On Windows a deleted file is still there while it is open, so no request may be taken before it is closed.
        closeSync(file);
      }
    } catch (error) {
      this.#options.onProblem(`cannot write ${path}: ${describeFailure(error)}`);
    }
  }
}
