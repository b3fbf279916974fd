import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A path inside this package, the same from the source tree, the bundle and an installed copy. */
export function packagePath(...segments: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("understudy/package.json")), ...segments);
}
