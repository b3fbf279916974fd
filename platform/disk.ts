import { readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { SetupError } from "./setup-error.ts";

export const MAX_FILE_BYTES = 64 * 1024 * 1024;

/** Reads a regular file of bounded size. A device or a pipe could block for ever, so it is refused unopened. */
export function readBytes(path: string): Buffer {
  return attempt(`read ${path}`, () => {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
    if (stats.size > MAX_FILE_BYTES) throw new Error("it is over the limit of 64 MB");
    return readFileSync(path);
  });
}

/** Reads a UTF-8 file, without its BOM. Another encoding is refused, not misread. */
export function readText(path: string): string {
  const bytes = readBytes(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new SetupError(`cannot read ${path}: it is not UTF-8 text; save it as UTF-8`, { cause });
  }
}

/** The error for something that the system would not do. `doing` is its verb and object: `read app.json`. */
export function cannot(doing: string, cause: unknown): SetupError {
  return new SetupError(`cannot ${doing}: ${describeFailure(cause)}`, { cause });
}

/** Runs an action, and throws any failure of it as `cannot` words it. */
export function attempt<Result>(doing: string, action: () => Result): Result {
  try {
    return action();
  } catch (cause) {
    throw cannot(doing, cause);
  }
}

/** A failure in plain words: `no such file or directory` rather than `ENOENT: …, open '…'`. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const code = (error as NodeJS.ErrnoException).code;
  return [...getSystemErrorMap().values()].find(([name]) => name === code)?.[1] ?? error.message;
}

/** The system's name for a failure, such as `ENOENT`, also when one of our own errors wraps it. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error ? ((error as NodeJS.ErrnoException).code ?? codeOf(error.cause)) : undefined;
}
