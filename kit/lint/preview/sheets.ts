import { posix, resolve } from "node:path";
import { readRegularFile } from "../../../host/node/start-host.ts";
import { MAX_NESTING, MAX_RULES } from "../../../layout/limits.ts";

export function withoutComments(sheet: string): string {
  return sheet.replace(/\/\*[\s\S]*?(?:\*\/|$)/g, "");
}

/** The paths that a sheet imports, as the host puts them together: beside a file, with any `..` left in. */
export function importsOf(sheet: string, beside: string): string[] {
  const folder = beside.slice(0, beside.lastIndexOf("/") + 1);
  return Array.from(withoutComments(sheet).matchAll(/@import([^;]*)/g), ([, argument = ""]) => {
    const path = argument
      .trim()
      .replace(/^url\((.*)\)$/s, "$1")
      .replace(/^(["'])(.*)\1$/s, "$2");
    return path.startsWith("/") ? path.slice(1) : folder + path;
  });
}

/** Which stylesheets one host has been led to import. It is worked out from the requests, so it holds for any host. */
export class Sheets {
  /** Each imported path, with the imported sheets that import it. A class's own sheet is not among those. */
  readonly importersOf = new Map<string, Set<string>>();
  /** What `file` requests have sent. */
  readonly overrides = new Map<string, string>();
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Hosts disagree on which of the two paths an import is beside, so both count. */
  load(sheet: string, xmlPath: string, lssPath: string): void {
    for (const path of [...importsOf(sheet, xmlPath), ...importsOf(sheet, lssPath)]) this.#import(path, []);
  }

  override(path: string, text: string): void {
    this.overrides.set(path, text);
    if (this.importersOf.has(path)) this.#follow(path, []);
  }

  /** What the host reads at that path; empty if there is nothing. */
  textAt(path: string): string {
    return this.overrides.get(path) ?? this.onDisk(path) ?? "";
  }

  onDisk(path: string): string | undefined {
    try {
      return readRegularFile(resolve(this.#folder, path));
    } catch {
      // The host says in an `err` why the file is unusable.
      return undefined;
    }
  }

  /** `open` has the sheets that led here. They are normalised, since a cycle through `..` makes ever longer paths. */
  #import(path: string, open: readonly string[]): Set<string> {
    const known = this.importersOf.get(path);
    if (known) return known;
    const importers = new Set<string>();
    this.importersOf.set(path, importers);
    // Paths with `./` or `../` can multiply at each level. A host gives up at this many imports too.
    if (this.importersOf.size < MAX_RULES && open.length < MAX_NESTING && !open.includes(posix.normalize(path)))
      this.#follow(path, open);
    return importers;
  }

  #follow(path: string, open: readonly string[]): void {
    const opened = [...open, posix.normalize(path)];
    for (const imported of importsOf(this.textAt(path), path)) this.#import(imported, opened).add(path);
  }
}
