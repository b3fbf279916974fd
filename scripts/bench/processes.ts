import { existsSync, readdirSync, readFileSync } from "node:fs";

/** Memory and processor time are read from /proc, so elsewhere than on Linux they are not a number. */
function field(pid: number, file: string, name: string): number {
  const path = `/proc/${pid}/${file}`;
  return existsSync(path)
    ? Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(readFileSync(path, "utf8"))?.[1])
    : Number.NaN;
}

export function residentMegabytes(pid: number): number {
  return field(pid, "status", "VmRSS") / 1024;
}

/** Shared pages are divided among the processes that share them, so these can be summed. */
export function proportionalMegabytes(pid: number): number {
  return field(pid, "smaps_rollup", "Pss") / 1024;
}

/** Of all its threads. */
export function processorMs(pid: number): number {
  const tasks = `/proc/${pid}/task`;
  if (!existsSync(tasks)) return Number.NaN;
  const nanoseconds = readdirSync(tasks).map((task) =>
    Number.parseInt(readFileSync(`${tasks}/${task}/schedstat`, "utf8"), 10),
  );
  return nanoseconds.reduce((sum, each) => sum + each, 0) / 1e6;
}

export function descendantsOf(pid: number): number[] {
  const all = existsSync("/proc") ? readdirSync("/proc").map(Number).filter(Number.isInteger) : [];
  const parents = new Map(all.map((each) => [each, field(each, "status", "PPid")]));
  const descends = (each: number | undefined): boolean =>
    each !== undefined && (parents.get(each) === pid || descends(parents.get(each)));
  return all.filter(descends);
}
