import { existsSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { readText } from "../../platform/disk.ts";
import { filesUnder, isFolder } from "../../platform/find-file.ts";
import { packagePath } from "../../platform/package-path.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { Case, CaseFormat } from "./case.ts";

const CASE_EXTENSION = /\.txt$/i;

/**
 * Reads the cases that `places` name: files, folders, or names of built-in cases and groups. With no place, reads all
 * the built-in ones. `except` is a text file that may lie among the cases without being one.
 */
export function findCases<Script>(
  format: CaseFormat<Script>,
  places: readonly string[] = [],
  except?: string,
): Case<Script>[] {
  const builtIn = packagePath("conformance", "cases", format.protocol);
  const files = new Set((places.length > 0 ? places : [builtIn]).flatMap((place) => filesAt(place, builtIn)));
  if (except !== undefined) files.delete(resolve(except));
  const cases = [...files].map((path) => {
    const file = pathInside(process.cwd(), path) ?? path;
    const name = (pathInside(builtIn, path) ?? file).replace(CASE_EXTENSION, "").replaceAll(sep, "/");
    return { name, file, ...format.read(readText(file), file) };
  });
  const isAboutWire = ({ name }: Case): boolean => name.startsWith(format.wireGroup);
  return [...cases.filter(isAboutWire), ...cases.filter((testCase) => !isAboutWire(testCase))];
}

function filesAt(place: string, builtIn: string): string[] {
  const candidates = [place, `${place}.txt`, join(builtIn, `${place}.txt`), join(builtIn, place)];
  const existing = candidates.filter((candidate) => existsSync(candidate)).map((path) => resolve(path));
  if (existing.length === 0) throw new SetupError(`${place}: no such file, folder or built-in case`);
  // A project's own `app` or `layout` folder, with no case in it, does not hide the built-in group of that name.
  for (const path of existing) {
    const files = isFolder(path) ? casesUnder(path) : [path];
    if (files.length > 0) return files;
  }
  throw new SetupError(`no case is selected: ${place} holds no .txt file`);
}

function casesUnder(folder: string): string[] {
  return filesUnder(folder).flatMap((file) => (CASE_EXTENSION.test(file) ? join(folder, file) : []));
}

/** `path` as seen from `folder`, if it is inside. */
function pathInside(folder: string, path: string): string | undefined {
  const inside = relative(folder, path);
  return inside.startsWith(`..${sep}`) || isAbsolute(inside) ? undefined : inside;
}
