import { readdirSync } from "node:fs";
import { basename, dirname, extname, join, sep } from "node:path";
import { describeFailure } from "../../platform/disk.ts";
import { findInAnyCase } from "../../platform/find-file.ts";
import { SetupError } from "../../platform/setup-error.ts";

/** Finds the files of components, each of which is `Name.xml` with an optional `Name.lss` beside it. */
export class ComponentFiles {
  readonly #listings = new Map<string, Map<string, string>>();

  /** The paths in a folder that have an extension, in any letter case, by the name before it. */
  inFolder(folder: string, extension: string): ReadonlyMap<string, string> {
    const key = `${extension} ${folder}`;
    const listing =
      this.#listings.get(key) ??
      new Map(
        namesIn(folder).flatMap((name) => (hasExtension(name, extension) ? [[stemOf(name), join(folder, name)]] : [])),
      );
    this.#listings.set(key, listing);
    return listing;
  }

  stylesOf(template: string): string | undefined {
    const sheets = this.inFolder(dirname(template), ".lss");
    return sheets.get(stemOf(template)) ?? findInAnyCase(join(dirname(template), `${stemOf(template)}.lss`));
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (cause) {
    throw new SetupError(`cannot read ${folder}: ${describeFailure(cause)}`, { cause });
  }
}

export function hasExtension(path: string, extension: string): boolean {
  return extname(path).toLowerCase() === extension;
}

export function stemOf(path: string): string {
  return basename(path, extname(path));
}

/** An `@import` is resolved on forward slashes, also on Windows. */
export function withForwardSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}
