// On Windows, a file that another process has open often cannot be deleted, renamed or replaced. Clients, editors and
// virus scanners all hold files for a moment, so such a failure means "try again".
import { renameSync, unlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { codeOf } from "./disk.ts";

const HELD = new Set(["EBUSY", "EPERM", ...(process.platform === "win32" ? ["EACCES", "ENOTEMPTY"] : [])]);
const PATIENCE_MS = 3000;
const RETRY_MS = 20;

export function isHeld(error: unknown): boolean {
  return HELD.has(codeOf(error) ?? "");
}

/** Repeats an action for a few seconds while its file is held. It blocks, so it suits a start, an end or an exit. */
export function retryWhileHeld<Result>(action: () => Result): Result {
  for (let waitedMs = 0; ; waitedMs += RETRY_MS) {
    try {
      return action();
    } catch (error) {
      if (!isHeld(error) || waitedMs >= PATIENCE_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/** Deletes a file, if it is there. */
export function removeFile(path: string): void {
  try {
    unlinkSync(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
}

/** Writes a file under another name first, so that a reader never sees a part of it. A failure leaves no draft. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}.tmp`);
  try {
    writeFileSync(draft, content);
    renameSync(draft, path);
  } catch (error) {
    retryWhileHeld(() => removeFile(draft));
    throw error;
  }
}
