import { statSync } from "node:fs";
import { resolve } from "node:path";
import { loadLinePlacer } from "../../layout/node/load-yoga.ts";
import { readText } from "../../platform/disk.ts";
import { Host } from "../host.ts";
import type { HostOptions } from "../session.ts";

export interface StartHostOptions extends Omit<HostOptions, "lines" | "readFile"> {
  /** What the paths in requests are relative to; by default the working directory. */
  readonly folder?: string;
}

/** A host on this machine's disk. */
export async function startHost({ folder = "", ...options }: StartHostOptions = {}): Promise<Host> {
  return new Host({
    ...options,
    lines: await loadLinePlacer(),
    readFile: (path) => readRegularFile(resolve(folder, path)),
  });
}

/** Anything but a regular file is simply unreadable, as it is to the real host. A file that is unusable says why. */
export function readRegularFile(path: string): string | undefined {
  try {
    if (!statSync(path).isFile()) return undefined;
  } catch {
    return undefined;
  }
  return readText(path);
}
