import { randomUUID } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { cannot, describeFailure } from "../../platform/disk.ts";
import { retryWhileHeld } from "../../platform/held-files.ts";
import { checkOutput, type OutputKind, type ReservedOutput, reserveOutput } from "../../platform/outputs.ts";
import type { ProtocolName } from "../../protocol/dialect-table.ts";

/** The version changes only if an entry loses a field or changes its meaning. New types and fields may come at any time. */
const JOURNAL_VERSION = 1;

const JOURNAL: OutputKind = { name: "a journal", start: /^(\xEF\xBB\xBF)?\s*\{\s*"type":\s*"journal"/ };

export interface JournalHeading {
  readonly protocol: ProtocolName;
  readonly dialect: string;
}

/** Refuses a path that cannot be written, is one of `used` or holds another kind of file. It changes nothing on the disk. */
export function checkJournalPath(path: string, used: readonly string[] = []): void {
  try {
    checkOutput(path, JOURNAL, used);
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw cannot(`write the journal ${path}`, (error as Error).cause ?? error);
  }
}

/**
 * Make one only once the start has succeeded, since an engine's journal replaces the last. A host's is appended, because
 * a studio restarts its host and may run several at once. Each line is handed to the system whole and as it is made, so
 * however the process ends, the file has all that happened.
 */
export class JournalFile {
  readonly #path: string;
  readonly #reserved: ReservedOutput | undefined;
  readonly #onFailure: (message: string) => void;
  #descriptor: number | undefined;
  /** Every host but a file's first ends its lines with an id, so that lines which interleave can be told apart. */
  #lineEnd = "}\n";

  constructor(wanted: string, heading: JournalHeading, onFailure: (message: string) => void) {
    checkJournalPath(wanted);
    this.#reserved = heading.protocol === "robot" ? reserveOutput(wanted, onFailure) : undefined;
    const path = this.#reserved?.path ?? wanted;
    this.#path = path;
    this.#onFailure = onFailure;
    try {
      this.#descriptor = retryWhileHeld(() => openSync(path, "a"));
      if (fstatSync(this.#descriptor).size > 0) {
        if (this.#reserved) truncateSync(path);
        else this.#lineEnd = `,"host":"${randomUUID().slice(0, 8)}"}\n`;
      }
      this.#append(JSON.stringify({ type: "journal", version: JOURNAL_VERSION, ...heading }));
    } catch (cause) {
      this.close();
      throw cannot(`write the journal ${path}`, cause);
    }
  }

  /** `line` is one JSON object. */
  write(line: string): void {
    try {
      this.#append(line);
    } catch (error) {
      this.close();
      this.#onFailure(`the journal ${this.#path} stops here: ${describeFailure(error)}`);
    }
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
    this.#reserved?.release();
  }

  #append(line: string): void {
    if (this.#descriptor !== undefined) writeFileSync(this.#descriptor, line.slice(0, -1) + this.#lineEnd);
  }
}
