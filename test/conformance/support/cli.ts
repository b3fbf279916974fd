import { join } from "node:path";
import { folderWith, runCommand } from "../../support/command.ts";

/** Runs `understudy conformance …` in this process. */
export async function conformance(...args) {
  const run = await runCommand("conformance", ...args);
  return { ...run, closing: run.stdout.trimEnd().split("\n").at(-1) };
}

/** The shell command that runs some JavaScript. */
export function nodeRunning(source) {
  return `"${process.execPath}" "${join(folderWith({ "target.cjs": source }), "target.cjs")}"`;
}
