import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { vi } from "vitest";
import { runProgram } from "../../../cli/program.ts";
import { scratchFolder } from "../../support/bins.ts";

/** Runs `understudy conformance …` in this process. */
export async function conformance(...args) {
  const output = { stdout: "", stderr: "" };
  const spies = ["stdout", "stderr"].map((stream) =>
    vi.spyOn(process[stream], "write").mockImplementation((text) => {
      output[stream] += text;
      return true;
    }),
  );
  try {
    process.exitCode = 0;
    await runProgram(["conformance", ...args]);
    return { ...output, status: process.exitCode, closing: output.stdout.trimEnd().split("\n").at(-1) };
  } finally {
    process.exitCode = 0;
    for (const spy of spies) spy.mockRestore();
  }
}

/** A scratch folder that holds these files, given by their relative paths. */
export function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** The shell command that runs some JavaScript. */
export function nodeRunning(source) {
  return `"${process.execPath}" "${join(folderWith({ "target.cjs": source }), "target.cjs")}"`;
}
