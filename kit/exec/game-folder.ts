import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { describeFailure, readBytes } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";

/** A process that has just been killed may finish a write, and on Windows still hold a file. */
const REMOVAL = { recursive: true, force: true, maxRetries: 5 };

/** Gives `work` the folder for the two files: `keep`, or a fresh one that is removed however the process ends. */
export async function withGameFolder<Result>(
  keep: string | undefined,
  onProblem: (message: string) => void,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  if (keep !== undefined) return work(keptFolder(resolve(keep)));
  const folder = making(tmpdir(), () => mkdtempSync(resolve(tmpdir(), "understudy-")));
  const remove = (): void => {
    try {
      rmSync(folder, REMOVAL);
    } catch (error) {
      onProblem(`cannot remove ${folder}: ${describeFailure(error)}`);
    }
  };
  process.once("exit", remove);
  try {
    return await work(folder);
  } finally {
    process.off("exit", remove);
    remove();
  }
}

function keptFolder(folder: string): string {
  making(folder, () => mkdirSync(folder, { recursive: true }));
  const log = join(folder, "game.log");
  if (existsSync(log) && !readBytes(log).toString().startsWith("Understudy ")) {
    throw new SetupError(`${log} is not from Understudy and would be overwritten; move it, or --keep another folder`);
  }
  return folder;
}

function making<Result>(place: string, make: () => Result): Result {
  try {
    return make();
  } catch (cause) {
    throw new SetupError(`cannot make a folder at ${place}: ${describeFailure(cause)}`, { cause });
  }
}
