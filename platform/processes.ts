import { existsSync, readFileSync } from "node:fs";

/** Whether the process that wrote its id into a file, at a time in milliseconds since 1970, is still running. */
export function isRunningSince(pid: number, writtenAtMs: number): boolean {
  // In a container, each run tends to get the same process id.
  if (pid === process.pid) return Date.now() - writtenAtMs <= process.uptime() * 1000;
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** A killed process still takes signals until it is reaped, which in a container may be never. Only Linux says so. */
function isZombie(pid: number): boolean {
  const status = `/proc/${pid}/status`;
  return existsSync(status) && /^State:\s*Z/m.test(readFileSync(status, "utf8"));
}
