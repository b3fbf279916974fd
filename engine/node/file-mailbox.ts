import { existsSync, rmdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { codeOf, describeFailure, readBytes } from "../../platform/disk.ts";
import { isHeld, removeFile, replaceFile, retryWhileHeld } from "../../platform/held-files.ts";
import { ANSWER_FILE, REQUEST_FILE } from "../../protocol/robot/file-names.ts";
import type { Mailbox } from "../robot/mailbox.ts";

/** A request file as it was when it was read. One that could not be read has no bytes. */
interface Reading {
  readonly stats: Stats;
  readonly bytes?: Buffer;
}

/** The engine's side of the two files in a folder. */
export class FileMailbox implements Mailbox {
  readonly #requestPath: string;
  readonly #answerPath: string;
  readonly #report: (message: string) => void;
  #latest: Reading | undefined;
  /** A request that has been run but could not be deleted. It must not run again, and each read retries the deletion. */
  #undeleted: Reading | undefined;

  constructor(folder: string, report: (message: string) => void) {
    this.#requestPath = join(folder, REQUEST_FILE);
    this.#answerPath = join(folder, ANSWER_FILE);
    this.#report = report;
  }

  /** Deletes what an earlier run left: its answers, and a request written before `staleBeforeMs`. */
  clean(staleBeforeMs: number): void {
    this.#attempt(`delete ${this.#answerPath}`, () => retryWhileHeld(() => removeFile(this.#answerPath)));
    const stats = this.#look();
    if (!stats || stats.mtimeMs >= staleBeforeMs) return;
    this.#latest = { stats };
    try {
      this.read();
    } catch {
      // A stale request is removed whether or not it can be read.
    }
    this.remove();
  }

  read(): Uint8Array | undefined {
    const stats = this.#look();
    if (stats && this.#undeleted && isUnchanged(this.#undeleted, stats)) {
      this.remove();
      return undefined;
    }
    if (!stats) {
      this.#undeleted = undefined;
      return undefined;
    }
    try {
      const bytes = readBytes(this.#requestPath);
      this.#latest = { stats: this.#look() ?? stats, bytes };
      return this.#unrunPart(bytes, stats);
    } catch (error) {
      // The client has just withdrawn the file or, on Windows, still has it locked.
      if (codeOf(error) === "ENOENT" || isHeld(error)) return undefined;
      this.#latest = { stats };
      throw error;
    }
  }

  remove(): void {
    const erase = this.#latest?.stats.isDirectory() ? rmdirSync : removeFile;
    const gone = this.#attempt(`delete ${this.#requestPath}`, () => erase(this.#requestPath));
    this.#undeleted = gone ? undefined : this.#latest;
  }

  write(text: string | Uint8Array): boolean {
    const what = `write ${this.#answerPath} (the answers are kept, and it will be tried again)`;
    return this.#attempt(what, () => replaceFile(this.#answerPath, text));
  }

  hasUnreadAnswer(): boolean {
    return existsSync(this.#answerPath);
  }

  /** A client may have appended to a file that could not be deleted. Then only what it added is new. */
  #unrunPart(bytes: Buffer, { ino }: Stats): Buffer | undefined {
    const run = this.#undeleted?.stats.ino === ino ? this.#undeleted.bytes : undefined;
    if (!run || bytes.length <= run.length || !run.equals(bytes.subarray(0, run.length))) return bytes;
    const added = bytes.subarray(run.length);
    if (added.toString().trim()) return added;
    this.remove();
    return undefined;
  }

  #look(): Stats | undefined {
    let stats: Stats | undefined;
    this.#attempt(`look for ${this.#requestPath}`, () => {
      stats = statSync(this.#requestPath, { throwIfNoEntry: false });
    });
    return stats;
  }

  #attempt(what: string, run: () => void): boolean {
    try {
      run();
      return true;
    } catch (error) {
      this.#report(`cannot ${what}: ${describeFailure(error)}`);
      return false;
    }
  }
}

function isUnchanged({ stats, bytes }: Reading, now: Stats): boolean {
  return now.ino === stats.ino && now.mtimeMs === stats.mtimeMs && now.size === (bytes?.length ?? stats.size);
}
