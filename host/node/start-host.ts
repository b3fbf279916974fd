import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { LinePlacer } from "../../layout/index.ts";
import { loadLinePlacer } from "../../layout/node/load-yoga.ts";
import { readBytes, readText } from "../../platform/disk.ts";
import { DEFAULT_DIALECT, type DialectName } from "../../protocol/dialect-table.ts";
import { dialectNamed } from "../../protocol/preview/dialect.ts";
import { defaultFontFolder } from "../../render/node/bundled-font.ts";
import { Host } from "../host.ts";
import { LUDIC_REQUESTS } from "../requests/table.ts";
import type { HostDisk, PreviewSessionOptions } from "../session.ts";
import { type Additions, ludicVocabulary } from "../vocabulary.ts";

export interface StartHostOptions
  extends Pick<PreviewSessionOptions, "onProblem" | "onMissingKey" | "pictureSize" | "caches"> {
  /** `spec` by default. */
  readonly dialect?: DialectName;
  /** What the paths in requests are relative to; by default the working directory. */
  readonly folder?: string;
  /** False is `--no-default-font`: the `latest` dialect then starts with no font, as the others do. */
  readonly defaultFont?: boolean;
  /** A Yoga to share with other hosts; by default the host loads its own. */
  readonly lines?: LinePlacer;
  readonly additions?: Additions | undefined;
}

/** A host with ludic's requests and tags, on this machine's disk. */
export async function startHost({ folder = "", defaultFont = true, ...options }: StartHostOptions = {}): Promise<Host> {
  const dialect = dialectNamed(options.dialect ?? DEFAULT_DIALECT);
  const lines = options.lines ?? (await loadLinePlacer());
  const disk: HostDisk = {
    text: (path) => readRegularFile(resolve(folder, path)),
    bytes: (path) => ifRegularFile(resolve(folder, path), readBytes),
  };
  const host = new Host(LUDIC_REQUESTS, {
    ...options,
    dialect,
    vocabulary: ludicVocabulary(dialect, options.additions),
    lines,
    disk,
  });
  if (defaultFont && dialect.hasDefaultFont) await loadDefaultFont(host);
  return host;
}

/** As in the real host, the font of an installation that `LUDIC_HOME` names comes before the program's own. */
async function loadDefaultFont(host: Host): Promise<void> {
  const { LUDIC_HOME } = process.env;
  for (const folder of [...(LUDIC_HOME ? [`${LUDIC_HOME}/fonts/noto-sans/baked`] : []), defaultFontFolder()])
    if ((await host.answer(`font ${JSON.stringify(folder)}`)) === "ok\n") return;
}

export function readRegularFile(path: string): string | undefined {
  return ifRegularFile(path, readText);
}

/** Anything but a regular file is simply unreadable, as it is to the real host. A file that is unusable says why. */
function ifRegularFile<Content>(path: string, read: (path: string) => Content): Content | undefined {
  return existsSync(path) && statSync(path).isFile() ? read(path) : undefined;
}
