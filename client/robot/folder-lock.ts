import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeFailure } from "../../platform/disk.ts";
import { isRunningSince } from "../../platform/processes.ts";
import { Obstacle, retry } from "../deadline.ts";
import { ClientError } from "../errors.ts";

/** A lock that is still empty after this long was left by a client that died while taking it. */
const MAX_EMPTY_MS = 1000;

/** The two files carry one exchange at a time, so our clients take turns at them, in one process or in several. */
export async function withFolderLock<Value>(
  folder: string,
  timeoutMs: number,
  work: () => Promise<Value>,
): Promise<Value> {
  const path = join(folder, "robot_in.lock");
  await retry("wait for a turn", timeoutMs, async () => take(path) || new Obstacle(`another client holds ${path}`));
  try {
    return await work();
  } finally {
    rmSync(path, { force: true });
  }
}

function take(path: string): boolean {
  try {
    writeFileSync(path, String(process.pid), { flag: "wx" });
    return true;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "EEXIST") {
      throw new ClientError(`cannot write in ${join(path, "..")}: ${describeFailure(cause)}`, { cause });
    }
  }
  if (!isAbandoned(path)) return false;
  rmSync(path, { force: true });
  return take(path);
}

function isAbandoned(path: string): boolean {
  try {
    const holder = Number(readFileSync(path, "utf8"));
    const { mtimeMs } = statSync(path);
    return holder > 0 ? !isRunningSince(holder, mtimeMs) : Date.now() - mtimeMs > MAX_EMPTY_MS;
  } catch {
    // Its holder has just let go, and the next try takes it.
    return false;
  }
}
