import { appendFileSync, existsSync, lstatSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isClaimLive, RENEW_MS, renewClaim } from "../../platform/claims.ts";
import { cannot, describeFailure, readBytes } from "../../platform/disk.ts";
import { takeLock } from "../../platform/file-lock.ts";
import { retryWhileHeld } from "../../platform/held-files.ts";
import { readStart } from "../../platform/outputs.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { LOG_FILE } from "../../protocol/robot/file-names.ts";
import { oneLine } from "../../protocol/robot/write-answers.ts";

const FIRST_LINE = /^Understudy started as process (\d+)$/m;
const OUR_FIRST_LINE = `Understudy started as process ${process.pid}\n`;
const LAST_LINE = "Understudy has shut down";

/** This keeps the log under the limit for reading a file, since the next engine in the folder reads it. */
const MAX_LOG_CHARACTERS = 16 * 1024 * 1024;

/** An engine that has just been told to stop gets this long to go. */
const PATIENCE = { tries: 10, everyMs: 50 };
const LOCK_TIMEOUT_MS = 10_000;
/** How soon a log that has been deleted is made again. */
const CHECK_MS = 250;

interface GameLogListeners {
  onProblem(message: string): void;
  /** Another engine started in the moment when the log was missing. This one must stop taking requests. */
  onDisplaced(): void;
}

/** Whether something other than a log of ours, or an empty file, has this path. */
export function isForeignLog(path: string): boolean {
  if (!lstatSync(path, { throwIfNoEntry: false })) return false;
  try {
    const stats = statSync(path);
    return !stats.isFile() || (stats.size > 0 && writerOf(path) === undefined);
  } catch {
    return true;
  }
}

function writerOf(path: string): number | undefined {
  const match = FIRST_LINE.exec(retryWhileHeld(() => readStart(path)));
  return match?.index === 0 ? Number(match[1]) : undefined;
}

/** `game.log`. Its first line is also this engine's claim on the folder, so that no lock file stays there. */
export class GameLog {
  readonly #path: string;
  readonly #listeners: GameLogListeners;
  /** Where a real game's log was moved to. */
  readonly #movedTo: string | undefined;
  #check: NodeJS.Timeout | undefined;
  #characters = 0;
  /** The file's size after our last write. Any other size means that someone else has changed it. */
  #bytes = OUR_FIRST_LINE.length;

  static async open(folder: string, listeners: GameLogListeners): Promise<GameLog> {
    const path = join(folder, LOG_FILE);
    let release: (() => void) | undefined;
    try {
      // The lock makes looking for another engine and claiming the folder one step.
      release = await takeLock(`${path}.lock`, LOCK_TIMEOUT_MS);
      if (!release) throw new Error(`${path}.lock cannot be taken; is another engine stuck in its start?`);
      await awaitVacancy(path, folder);
      return new GameLog(path, listeners);
    } catch (cause) {
      if (cause instanceof SetupError) throw cause;
      throw cannot(`write in ${folder}`, cause);
    } finally {
      release?.();
    }
  }

  private constructor(path: string, listeners: GameLogListeners) {
    this.#path = path;
    this.#listeners = listeners;
    if (isForeignLog(path)) {
      this.#movedTo = moveAside(path);
      listeners.onProblem(`${path} is not from Understudy, so it was moved to ${basename(this.#movedTo)}`);
    }
    retryWhileHeld(() => writeFileSync(path, OUR_FIRST_LINE));
    this.#check = setInterval(() => this.#append(""), CHECK_MS).unref();
  }

  write(message: string): void {
    this.#characters += message.length + 1;
    if (this.#characters <= MAX_LOG_CHARACTERS) this.#append(`${oneLine(message)}\n`);
  }

  /** Frees the folder for the next engine. */
  close(): void {
    this.#append(`${LAST_LINE}\n`, retryWhileHeld);
    this.#stop();
  }

  /** Closes the log after a start that failed, and puts a real game's log back. */
  abandon(): void {
    this.close();
    const movedTo = this.#movedTo;
    if (movedTo === undefined) return;
    try {
      retryWhileHeld(() => renameSync(movedTo, this.#path));
      this.#listeners.onProblem(`the start failed, so ${this.#path} was moved back`);
    } catch {
      // It stays under the name that was reported.
    }
  }

  #stop(): void {
    clearInterval(this.#check);
    this.#check = undefined;
  }

  #append(text: string, attempt = (action: () => void) => action()): void {
    try {
      attempt(() => {
        if (!this.#check || !this.#keepClaim() || !text) return;
        appendFileSync(this.#path, text);
        this.#bytes += Buffer.byteLength(text);
      });
    } catch {
      // A folder that cannot be written is reported by the mailbox, and is no reason to fail a request.
    }
  }

  /** Starts the log again if it has been deleted or emptied. False if the file is now someone else's. */
  #keepClaim(): boolean {
    const stats = statSync(this.#path, { throwIfNoEntry: false });
    if (!stats?.size) {
      writeFileSync(this.#path, OUR_FIRST_LINE, { flag: stats ? "a" : "wx" });
      this.#bytes = OUR_FIRST_LINE.length;
      return true;
    }
    const isDue = Math.abs(Date.now() - stats.mtimeMs) > RENEW_MS;
    if (stats.size === this.#bytes && !isDue) return true;
    const writer = writerOf(this.#path);
    if (writer === process.pid) {
      this.#bytes = stats.size;
      renewClaim(this.#path);
    } else if (writer !== undefined) {
      this.#stop();
      this.#listeners.onProblem(`another engine (process ${writer}) has taken over ${this.#path}, so this one stops`);
      // The engine may be in the middle of a frame.
      queueMicrotask(() => this.#listeners.onDisplaced());
    }
    return writer === process.pid;
  }
}

async function awaitVacancy(path: string, folder: string): Promise<void> {
  for (let tries = 0, owner = liveOwner(path); owner; owner = liveOwner(path)) {
    if (++tries > PATIENCE.tries) {
      throw new SetupError(
        `another engine (process ${owner}) is running in ${folder}, and the two would take each other's requests; ` +
          "stop it or use another --dir",
      );
    }
    await sleep(PATIENCE.everyMs);
  }
}

/** The process of the engine that is using the folder, if there is one. It may be this process. */
function liveOwner(path: string): number | undefined {
  const pid = existsSync(path) && !isForeignLog(path) ? writerOf(path) : undefined;
  if (!pid || !isClaimLive(pid, statSync(path).mtimeMs)) return undefined;
  return readBytes(path).toString().endsWith(`${LAST_LINE}\n`) ? undefined : pid;
}

/** Renames a file to the first free one of `NAME.1`, `NAME.2` and so on. */
function moveAside(path: string): string {
  let number = 1;
  while (lstatSync(`${path}.${number}`, { throwIfNoEntry: false })) number++;
  try {
    retryWhileHeld(() => renameSync(path, `${path}.${number}`));
  } catch (cause) {
    const reason = `${describeFailure(cause)}. If a real game is running there, use another --dir`;
    throw new SetupError(`${path} is not from Understudy, and cannot be moved aside: ${reason}`, { cause });
  }
  return `${path}.${number}`;
}
