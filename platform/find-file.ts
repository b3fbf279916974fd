import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { cannot } from "./disk.ts";

/** The path if it exists, or else one that differs from it only in letter case, as Windows and macOS would find it. */
export function findInAnyCase(path: string): string | undefined {
  if (existsSync(path)) return path;
  const folder = dirname(path) === path ? undefined : findInAnyCase(dirname(path));
  if (folder === undefined) return undefined;
  const name = nameOnDisk(folder, basename(path));
  return name && existsSync(join(folder, name)) ? join(folder, name) : undefined;
}

/** How a folder spells one of its entries: exactly as asked if it can, or else in another letter case. */
function nameOnDisk(folder: string, name: string): string | undefined {
  const folded = (text: string): string => text.normalize().toLowerCase();
  try {
    const names = readdirSync(folder).sort();
    return names.includes(name) ? name : names.find((each) => folded(each) === folded(name));
  } catch {
    return undefined;
  }
}

/**
 * The sorted paths of the files in a folder and in those below it, relative to it and with `/` between their parts.
 * Hidden entries and `node_modules` are left out. Links are followed, but no folder is entered twice.
 */
export function filesUnder(root: string, maxDepth = Number.POSITIVE_INFINITY): string[] {
  const files: string[] = [];
  const entered = new Set<string>();
  // Links wait until the end, so that a folder which has a name of its own is listed under that name.
  const links: [prefix: string, depth: number][] = [["", 0]];
  const enter = (prefix: string, depth: number): void => {
    const folder = realpathSync.native(join(root, prefix));
    if (depth > maxDepth || entered.has(folder)) return;
    entered.add(folder);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      const path = prefix + entry.name;
      if (entry.isDirectory()) enter(`${path}/`, depth + 1);
      else if (entry.isSymbolicLink() && isFolder(join(root, path))) links.push([`${path}/`, depth + 1]);
      else files.push(path);
    }
  };
  try {
    for (const [prefix, depth] of links) enter(prefix, depth);
  } catch (cause) {
    const { path = root } = cause as NodeJS.ErrnoException;
    throw cannot(`read ${path}`, cause);
  }
  return files.sort();
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
