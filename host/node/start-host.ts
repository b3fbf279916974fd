import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { LinePlacer } from "../../layout/index.ts";
import { loadLinePlacer } from "../../layout/node/load-yoga.ts";
import { readBytes, readText } from "../../platform/disk.ts";
import { DEFAULT_DIALECT, type DialectName } from "../../protocol/dialect-table.ts";
import { dialectNamed } from "../../protocol/preview/dialect.ts";
import { Host } from "../host.ts";
import { LUDIC_REQUESTS } from "../requests/table.ts";
import type { HostDisk, SessionOptions } from "../session.ts";
import { ludicVocabulary } from "../vocabulary.ts";

export interface StartHostOptions extends Pick<SessionOptions, "onProblem" | "pictureSize" | "caches"> {
  /** `spec` by default. */
  readonly dialect?: DialectName;
  /** What the paths in requests are relative to; by default the working directory. */
  readonly folder?: string;
  /** A Yoga to share with other hosts; by default the host loads its own. */
  readonly lines?: LinePlacer;
}

/** A host with ludic's requests and tags, on this machine's disk. */
export async function startHost({ folder = "", ...options }: StartHostOptions = {}): Promise<Host> {
  const dialect = dialectNamed(options.dialect ?? DEFAULT_DIALECT);
  const lines = options.lines ?? (await loadLinePlacer());
  const disk: HostDisk = {
    text: (path) => readRegularFile(resolve(folder, path)),
    bytes: (path) => ifRegularFile(resolve(folder, path), readBytes),
  };
  return new Host(LUDIC_REQUESTS, { ...options, dialect, vocabulary: ludicVocabulary(dialect), lines, disk });
}

export function readRegularFile(path: string): string | undefined {
  return ifRegularFile(path, readText);
}

/** Anything but a regular file is simply unreadable, as it is to the real host. A file that is unusable says why. */
function ifRegularFile<Content>(path: string, read: (path: string) => Content): Content | undefined {
  return existsSync(path) && statSync(path).isFile() ? read(path) : undefined;
}
