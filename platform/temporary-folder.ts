import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { atExit } from "./at-exit.ts";
import { attempt, describeFailure } from "./disk.ts";
import { retryWhileHeld } from "./held-files.ts";

export interface TemporaryFolder {
  readonly path: string;
  /** Removes the folder, and never throws: one that cannot be removed is reported and left. */
  remove(): void;
}

/** Makes an empty folder, which is removed when this process exits at the latest. */
export function makeTemporaryFolder(onProblem: (message: string) => void): TemporaryFolder {
  const path = attempt(`make a folder at ${tmpdir()}`, () => mkdtempSync(resolve(tmpdir(), "understudy-")));
  const remove = atExit(() => {
    try {
      // Node's own retries cover a process that has just been killed and still finishes a write.
      retryWhileHeld(() => rmSync(path, { recursive: true, force: true, maxRetries: 2, retryDelay: 5 }));
    } catch (error) {
      onProblem(`cannot remove ${path}: ${describeFailure(error)}`);
    }
  });
  return { path, remove };
}
