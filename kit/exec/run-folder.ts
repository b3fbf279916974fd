import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { isForeignLog } from "../../engine/node/game-log.ts";
import { attempt } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { makeTemporaryFolder } from "../../platform/temporary-folder.ts";
import { LOG_FILE } from "../../protocol/robot/file-names.ts";

/** Gives `work` the folder for the two files, or for the shims: `keep`, or a fresh one that is removed however the process ends. */
export async function withRunFolder<Result>(
  keep: string | undefined,
  onProblem: (message: string) => void,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  if (keep !== undefined) return work(keptFolder(resolve(keep)));
  const folder = makeTemporaryFolder(onProblem);
  return work(folder.path).finally(folder.remove);
}

function keptFolder(folder: string): string {
  attempt(`make a folder at ${folder}`, () => mkdirSync(folder, { recursive: true }));
  const log = join(folder, LOG_FILE);
  if (isForeignLog(log)) {
    throw new SetupError(`${log} is not from Understudy and would be overwritten; move it, or --keep another folder`);
  }
  return folder;
}
