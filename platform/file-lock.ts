import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { atExit } from "./at-exit.ts";
import { isClaimLive, RENEW_MS, renewClaim } from "./claims.ts";
import { codeOf } from "./disk.ts";
import { isHeld, removeFile, retryWhileHeld } from "./held-files.ts";

const POLL_MS = 10;
/** A file that should exist only for a moment, or be rewritten at every poll, is a leftover once it is this old. */
const LEFTOVER_MS = 1000;

/**
 * Takes the lock file `path`, against callers in this process and in others, and gives the function that releases it;
 * undefined if the time runs out. Those who wait are served in the order they came: each keeps a ticket in a folder
 * beside the lock. Tickets only make it fair; what makes it exclusive is that the file is created exclusively.
 */
export async function takeLock(path: string, timeoutMs: number, signal?: AbortSignal) {
  const queue = `${path}.queue`;
  if (!existsSync(queue) && tryToTake(path)) return hold(path);

  const deadline = performance.now() + timeoutMs;
  const ticket = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  const leaveQueue = atExit(() => {
    ignoringFailure(() => removeFile(join(queue, ticket)));
    ignoringFailure(() => rmdirSync(queue));
  });
  try {
    while (!(isFirstIn(queue, ticket) && tryToTake(path))) {
      signal?.throwIfAborted();
      if (!(performance.now() < deadline)) return undefined;
      await sleep(POLL_MS);
    }
    return hold(path);
  } finally {
    leaveQueue();
  }
}

/** Takes the lock file `path` if nobody has it, without waiting, and gives the function that releases it. */
export function takeLockNow(path: string): (() => void) | undefined {
  return tryToTake(path) ? hold(path) : undefined;
}

function hold(path: string): () => void {
  const renewal = setInterval(() => renewClaim(path), RENEW_MS).unref();
  return atExit(() => {
    clearInterval(renewal);
    try {
      retryWhileHeld(() => readFileSync(path, "utf8") === String(process.pid) && removeFile(path));
    } catch {
      // A lock that cannot be deleted is emptied, so that it soon counts as abandoned.
      ignoringFailure(() => truncateSync(path));
    }
  });
}

/** Renews our ticket, and discards those ahead of it whose owners have died or are suspended. */
function isFirstIn(queue: string, ticket: string): boolean {
  try {
    if (!existsSync(queue)) mkdirSync(queue);
    writeFileSync(join(queue, ticket), String(process.pid));
    const ahead = readdirSync(queue).filter((other) => other < ticket);
    return ahead.every((other) => discardIfLeftover(join(queue, other)));
  } catch {
    // The last waiter has just removed the folder, or it cannot be made, which trying the lock will report.
    return true;
  }
}

function tryToTake(path: string): boolean {
  if (createExclusively(path)) return true;
  if (!isAbandoned(path)) return false;
  // Two waiters may both find the lock abandoned. Without this guard, the slower would delete the faster one's new lock.
  const guard = `${path}.breaking`;
  if (!discardIfLeftover(guard) || !createExclusively(guard)) return false;
  ignoringFailure(() => isAbandoned(path) && removeFile(path));
  ignoringFailure(() => removeFile(guard));
  return createExclusively(path);
}

function createExclusively(path: string): boolean {
  try {
    writeFileSync(path, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST" || isHeld(error)) return false;
    throw error;
  }
}

function isAbandoned(path: string): boolean {
  try {
    const holder = Number(readFileSync(path, "utf8"));
    const { mtimeMs } = statSync(path);
    return holder > 0 ? !isClaimLive(holder, mtimeMs) : Date.now() - mtimeMs > LEFTOVER_MS;
  } catch {
    // The holder has just let go, and the next try takes the lock.
    return false;
  }
}

/** Whether the file is out of the way. */
function discardIfLeftover(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && Math.abs(Date.now() - stats.mtimeMs) <= LEFTOVER_MS) return false;
  if (stats) ignoringFailure(() => removeFile(path));
  return true;
}

function ignoringFailure(tidy: () => unknown): void {
  try {
    tidy();
  } catch {
    // Whatever stays behind is recognised as a leftover by the next caller.
  }
}
