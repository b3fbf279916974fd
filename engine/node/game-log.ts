import { appendFileSync, existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describeFailure, readBytes } from "../../platform/disk.ts";
import { isRunningSince } from "../../platform/processes.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { oneLine } from "../../protocol/robot/write-answers.ts";

const FIRST_LINE = /^Understudy started as process (\d+)$/m;
const LAST_LINE = "Understudy has shut down";

/** Under the limit for reading a file, as the next engine in this folder reads it. */
const MAX_LOG_CHARACTERS = 16 * 1024 * 1024;

/** An engine that has just been told to stop gets this long to go. */
const PATIENCE = { tries: 10, everyMs: 50 };

/** `game.log`. It also tells a second engine that the folder is taken, so that no lock file is needed. */
export class GameLog {
  private written = 0;

  private constructor(private readonly path: string) {}

  static async open(folder: string): Promise<GameLog> {
    const log = new GameLog(join(folder, "game.log"));
    for (let tries = 0, owner = log.owner(); owner; owner = log.owner()) {
      if (++tries > PATIENCE.tries) {
        throw new SetupError(
          `another engine (process ${owner}) is running in ${folder}, and the two would take each other's requests; ` +
            "stop it or use another --dir. If that process is no engine, delete game.log",
        );
      }
      await sleep(PATIENCE.everyMs);
    }
    try {
      writeFileSync(log.path, `Understudy started as process ${process.pid}\n`);
    } catch (cause) {
      throw new SetupError(`cannot write in ${folder}: ${describeFailure(cause)}`, { cause });
    }
    return log;
  }

  write(message: string): void {
    this.written += message.length + 1;
    if (this.written <= MAX_LOG_CHARACTERS) this.append(message);
  }

  close(): void {
    this.append(LAST_LINE);
  }

  private append(message: string): void {
    try {
      appendFileSync(this.path, `${oneLine(message)}\n`);
    } catch {
      // A folder that cannot be written is reported by the mailbox, and is no reason to fail a request.
    }
  }

  /** The process of the engine that is using the folder, if there is one. It may be this process. */
  private owner(): number | undefined {
    const text = existsSync(this.path) ? readBytes(this.path).toString() : "";
    const pid = Number(FIRST_LINE.exec(text)?.[1]);
    if (!(pid > 0) || text.endsWith(`${LAST_LINE}\n`)) return undefined;
    return isRunningSince(pid, statSync(this.path).mtimeMs) ? pid : undefined;
  }
}
