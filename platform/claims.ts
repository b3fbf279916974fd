// A claim is a file in which a process has written its id, to say that it is using something. A process can be killed
// before it withdraws its claim, and its id can then be given to another.
import { readFileSync, utimesSync } from "node:fs";
import { codeOf } from "./disk.ts";

/** How often the owner of a claim shows that it is alive. */
export const RENEW_MS = 5000;
/** Where the system does not say when a process started, a claim that nobody has renewed for this long has lapsed. */
const LAPSE_MS = 30_000;
/** Some disks round a file's time down by as much as this. */
const COARSE_TIME_MS = 2000;
/** Linux counts a process's start in hundredths of a second on every machine. */
const TICK_MS = 10;

/** Whether the process that made a claim is still running. `renewedAtMs` is the file's modification time. */
export function isClaimLive(pid: number, renewedAtMs: number): boolean {
  const latestMs = renewedAtMs + (renewedAtMs % 1000 === 0 ? COARSE_TIME_MS : 0);
  // In a container, each run tends to get the same process id.
  if (pid === process.pid) return performance.timeOrigin <= latestMs;
  if (!processExists(pid)) return false;
  const linux = linuxProcess(pid);
  return linux ? !linux.isZombie && linux.startedAtMs <= latestMs : Date.now() - latestMs < LAPSE_MS;
}

export function renewClaim(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // The file is held or gone for the moment. A claim outlasts several missed renewals.
  }
}

function processExists(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** A zombie has been killed but not reaped, which in a container may never happen. */
function linuxProcess(pid: number): { isZombie: boolean; startedAtMs: number } | undefined {
  if (process.platform !== "linux") return undefined;
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    // The program's name comes before these fields, in brackets, and may hold spaces.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const bootedAtMs = Number(/^btime (\d+)/m.exec(readFileSync("/proc/stat", "utf8"))?.[1]) * 1000;
    const startedAtMs = bootedAtMs + Number(fields[19]) * TICK_MS;
    return Number.isNaN(startedAtMs) ? undefined : { isZombie: fields[0] === "Z", startedAtMs };
  } catch {
    return undefined;
  }
}
