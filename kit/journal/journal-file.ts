import { closeSync, openSync, writeFileSync } from "node:fs";
import { describeFailure } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";

/** It changes only if an entry loses a field or changes its meaning. New types and fields may come at any time. */
const JOURNAL_VERSION = 1;

export interface JournalHeading {
  readonly protocol: "robot" | "ui-preview";
  readonly dialect: string;
}

/** Each line is handed to the system as it is made, so however the process ends, the file has all that happened. */
export class JournalFile {
  #descriptor: number | undefined;

  constructor(
    private readonly path: string,
    heading: JournalHeading,
    private readonly onFailure: (message: string) => void,
  ) {
    try {
      this.#descriptor = openSync(path, "w");
      writeFileSync(this.#descriptor, `${JSON.stringify({ type: "journal", version: JOURNAL_VERSION, ...heading })}\n`);
    } catch (cause) {
      this.close();
      throw new SetupError(`cannot write the journal ${path}: ${describeFailure(cause)}`, { cause });
    }
  }

  write(line: string): void {
    if (this.#descriptor === undefined) return;
    try {
      writeFileSync(this.#descriptor, `${line}\n`);
    } catch (error) {
      this.close();
      this.onFailure(`the journal ${this.path} stops here: ${describeFailure(error)}`);
    }
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
