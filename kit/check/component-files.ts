import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve, sep } from "node:path";
import { Source } from "../../layout/index.ts";
import type { Complain } from "../../layout/problem.ts";
import { attempt, describeFailure, readText } from "../../platform/disk.ts";
import { isFolder } from "../../platform/find-file.ts";
import { getOrAdd } from "../../protocol/maps.ts";
import { sameName } from "../../protocol/text.ts";

/** Finds the files of components, each of which is `Name.xml` with an optional `Name.lss` beside it. */
export class ComponentFiles {
  readonly #listings = new Map<string, Map<string, string>>();

  /** The paths in a folder that have an extension, in any letter case, by the name before it. */
  inFolder(folder: string, extension: string): ReadonlyMap<string, string> {
    return getOrAdd(this.#listings, `${extension} ${folder}`, () => {
      const names = attempt(`read ${folder}`, () => readdirSync(folder)).filter((name) =>
        hasExtension(name, extension),
      );
      return new Map(names.sort().map((name) => [stemOf(name), join(folder, name)]));
    });
  }

  /** A template's name as the disk spells it. On Windows and macOS, `menu.xml` opens `Menu.xml`. */
  nameOf(template: string): string {
    return spellingIn(this.inFolder(dirname(template), ".xml"), stemOf(template));
  }

  stylesOf(template: string): string | undefined {
    const sheets = this.inFolder(dirname(template), ".lss");
    return sheets.get(spellingIn(sheets, this.nameOf(template)));
  }
}

function spellingIn(listing: ReadonlyMap<string, string>, name: string): string {
  if (listing.has(name)) return name;
  return [...listing.keys()].find((each) => sameName(each, name)) ?? name;
}

/** Reads a file. `otherwise` stands in if there is no path, or if the file is unreadable or empty, which is reported. */
export function sourceOf(path: string | undefined, otherwise: string, complain: Complain): Source {
  const standIn = new Source(withForwardSlashes(path ?? ""), otherwise);
  try {
    if (path === undefined) return standIn;
    const text = readText(path);
    if (otherwise !== "" && text.trim() === "") throw new Error(`the file is empty; expected at least ${otherwise}`);
    return new Source(standIn.file, text);
  } catch (error) {
    complain(describeFailure(error), standIn.at(0));
    return standIn;
  }
}

export function foldersAbove(file: string): string[] {
  const folder = join(file, "..");
  return resolve(folder) === resolve(file) ? [] : [folder, ...foldersAbove(folder)];
}

/** The app folder that a file belongs to. Other tools keep an `app.json` too, so one must look like ours or lie by a template. */
export function appAround(file: string): string | undefined {
  return foldersAbove(file).find((folder) => {
    const manifest = join(folder, "app.json");
    if (!existsSync(manifest) || isFolder(manifest)) return false;
    return (
      /windows|scenes/.test(readFileSync(manifest, "latin1")) || new ComponentFiles().inFolder(folder, ".xml").size > 0
    );
  });
}

export function hasExtension(path: string, extension: string): boolean {
  return extname(path).toLowerCase() === extension;
}

function stemOf(path: string): string {
  return basename(path, extname(path));
}

/** An `@import` is resolved on forward slashes, also on Windows. */
export function withForwardSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}
