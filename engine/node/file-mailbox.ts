import { existsSync, renameSync, rmdirSync, rmSync, type Stats, statSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeFailure, readBytes } from "../../platform/disk.ts";
import { ANSWER_FILE, REQUEST_FILE } from "../../protocol/robot/file-names.ts";
import type { Mailbox } from "../robot/mailbox.ts";

const identityOf = ({ ino, size, mtimeMs }: Stats) => `${ino} ${size} ${mtimeMs}`;

/** The two files in a folder. */
export class FileMailbox implements Mailbox {
  private readonly requestPath: string;
  private readonly answerPath: string;
  private readonly draftPath: string;
  private latest: Stats | undefined;
  /** A request file that could not be deleted. It has been handled, and must not be run again at every poll. */
  private undeletable: string | undefined;

  constructor(
    folder: string,
    private readonly report: (message: string) => void,
  ) {
    this.requestPath = join(folder, REQUEST_FILE);
    this.answerPath = join(folder, ANSWER_FILE);
    this.draftPath = join(folder, `.${ANSWER_FILE}.${process.pid}`);
  }

  /** Deletes what an earlier run left: its answers, and a request written before `staleBeforeMs`. */
  clean(staleBeforeMs: number): void {
    this.attempt(`delete ${this.answerPath}`, () => rmSync(this.answerPath, { force: true }));
    if ((this.look()?.mtimeMs ?? Infinity) < staleBeforeMs) this.remove();
  }

  read(): Uint8Array | undefined {
    const stats = this.look();
    if (!stats || (this.undeletable && identityOf(stats) === this.undeletable)) return undefined;
    try {
      return readBytes(this.requestPath);
    } catch (error) {
      // The client has just withdrawn it or, on Windows, still has it locked.
      const { code } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
      if (code === "ENOENT" || code === "EBUSY") return undefined;
      throw error;
    }
  }

  remove(): void {
    const { latest, requestPath } = this;
    const erase = latest?.isDirectory() ? rmdirSync : unlinkSync;
    const gone = this.attempt(`delete ${requestPath}`, () => erase(requestPath));
    this.undeletable = gone || !latest ? undefined : identityOf(latest);
  }

  /** Under another name first, so that a reader never sees half of it. */
  write(text: string): boolean {
    return this.attempt(`write ${this.answerPath} (the answers are kept, and it will be tried again)`, () => {
      try {
        writeFileSync(this.draftPath, text);
        renameSync(this.draftPath, this.answerPath);
      } catch (error) {
        rmSync(this.draftPath, { force: true });
        throw error;
      }
    });
  }

  hasUnreadAnswer(): boolean {
    return existsSync(this.answerPath);
  }

  private look(): Stats | undefined {
    this.latest = undefined;
    this.attempt(`look for ${this.requestPath}`, () => {
      this.latest = statSync(this.requestPath, { throwIfNoEntry: false });
    });
    return this.latest;
  }

  private attempt(what: string, run: () => void): boolean {
    try {
      run();
      return true;
    } catch (error) {
      this.report(`cannot ${what}: ${describeFailure(error)}`);
      return false;
    }
  }
}
