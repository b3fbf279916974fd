import { statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { describeFailure, readText } from "../../platform/disk.ts";
import type { WorkingFiles } from "../adapters.ts";
import { messageOf, Refusal } from "../refusal.ts";

export function workingFiles(folder: string): WorkingFiles {
  return {
    readText(path) {
      try {
        return readText(resolve(folder, path));
      } catch (cause) {
        throw new Refusal(messageOf(cause), { cause });
      }
    },
    write(path, bytes) {
      try {
        const target = resolve(folder, path);
        // Opening a pipe that nobody reads would block for ever.
        if (statSync(target, { throwIfNoEntry: false })?.isFIFO()) throw new Error("it is a pipe");
        writeFileSync(target, bytes);
      } catch (cause) {
        throw new Refusal(`cannot write ${path}: ${describeFailure(cause)}`, { cause });
      }
    },
  };
}
