import { closeSync, existsSync, mkdirSync, openSync, readSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { attempt } from "./disk.ts";
import { takeLockNow } from "./file-lock.ts";

/** A kind of file that we write, and how to recognise one that an earlier run wrote. */
export interface OutputKind {
  /** For a message: `a PNG picture`. */
  readonly name: string;
  /** Matches the start of such a file, read one character a byte. */
  readonly start: RegExp;
}

export const PNG_OUTPUT: OutputKind = { name: "a PNG picture", start: /^\x89PNG\r\n/ };

const START_BYTES = 1024;

/**
 * Refuses an output path if writing it would destroy something: one of `inputs`, under any name, or a file of another
 * kind. A new file, an empty one, a pipe and a device such as `/dev/stdout` are all accepted.
 */
export function checkOutput(path: string, kind: OutputKind, inputs: Iterable<string> = []): void {
  attempt(`write ${path}`, () => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new Error("it is a folder");
    if (stats && !stats.isFile()) return;
    const identity = identityOf(path);
    for (const input of inputs) {
      if (identityOf(input) === identity) throw new Error(`this command also uses it, as ${input}; name another file`);
    }
    if (stats?.size && !kind.start.test(readStart(path))) {
      throw new Error(`it exists and is not ${kind.name}; delete it, or name another file`);
    }
  });
}

/** Writes a file that `checkOutput` has accepted, and makes its folder if need be. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  attempt(`write ${path}`, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  });
}

/** `journal.jsonl` with the suffix `-2` is `journal-2.jsonl`. */
export function withSuffix(path: string, suffix: string): string {
  const extension = extname(path);
  return path.slice(0, path.length - extension.length) + suffix + extension;
}

export interface ReservedOutput {
  readonly path: string;
  release(): void;
}

/**
 * Reserves a file that a run replaces and then goes on writing. If another run is still writing it, this one gets a new
 * file beside it, such as `journal-2.jsonl`, and `onMoved` is told.
 */
export function reserveOutput(wanted: string, onMoved: (message: string) => void): ReservedOutput {
  for (let copy = 1; ; copy++) {
    const path = copy === 1 ? wanted : withSuffix(wanted, `-${copy}`);
    const release = copy === 1 || !existsSync(path) ? lockOutput(path) : undefined;
    if (!release) continue;
    if (copy > 1) onMoved(`another run is writing ${wanted}, so this one writes ${path}`);
    return { path, release };
  }
}

/** Undefined if another run has the lock. A pipe or a device needs none, and a folder that takes none is no obstacle. */
function lockOutput(path: string): (() => void) | undefined {
  const noLock = (): void => {};
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) return noLock;
    const file = stats ? realpathSync(path) : resolve(path);
    mkdirSync(dirname(file), { recursive: true });
    const lock = join(dirname(file), `.${basename(file)}.lock`);
    return takeLockNow(lock) ?? (existsSync(lock) ? undefined : noLock);
  } catch {
    return noLock;
  }
}

/** The first bytes of a regular file, one character a byte. */
export function readStart(path: string): string {
  const descriptor = openSync(path, "r");
  try {
    const start = Buffer.alloc(START_BYTES);
    return start.toString("latin1", 0, readSync(descriptor, start));
  } finally {
    closeSync(descriptor);
  }
}

/** Equal for all the names of one file: links, and other letter cases on a disk that ignores case. */
function identityOf(path: string): string {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    // Some network disks give every file the number 0.
    return ino === 0n ? resolve(path).toLowerCase() : `${dev}:${ino}`;
  } catch {
    return resolve(path);
  }
}
