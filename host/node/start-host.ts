import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { LinePlacer } from "../../layout/index.ts";
import { loadLinePlacer } from "../../layout/node/load-yoga.ts";
import { readBytes, readText } from "../../platform/disk.ts";
import { Host } from "../host.ts";
import type { HostDisk, HostOptions } from "../session.ts";

export interface StartHostOptions extends Omit<HostOptions, "lines" | "disk"> {
  /** What the paths in requests are relative to; by default the working directory. */
  readonly folder?: string;
  /** A Yoga to share with other hosts; by default the host loads its own. */
  readonly lines?: LinePlacer;
}

/** A host on this machine's disk. */
export async function startHost({ folder = "", lines, ...options }: StartHostOptions = {}): Promise<Host> {
  const disk: HostDisk = {
    text: (path) => readRegularFile(resolve(folder, path)),
    bytes: (path) => ifRegularFile(resolve(folder, path), readBytes),
  };
  return new Host({ ...options, lines: lines ?? (await loadLinePlacer()), disk });
}

export function readRegularFile(path: string): string | undefined {
  return ifRegularFile(path, readText);
}

/** Anything but a regular file is simply unreadable, as it is to the real host. A file that is unusable says why. */
function ifRegularFile<Content>(path: string, read: (path: string) => Content): Content | undefined {
  return existsSync(path) && statSync(path).isFile() ? read(path) : undefined;
}
