import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { describeFailure } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";

/** Writes a file that a flag names, and makes its folder if need be. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  } catch (cause) {
    throw new SetupError(`cannot write ${path}: ${describeFailure(cause)}`, { cause });
  }
}
