import { vi } from "vitest";
import { runProgram } from "../../cli/program.ts";

/** Runs a command in this process, and gives what it printed and its exit status. */
export async function runCommand(...args) {
  const printed = { stdout: "", stderr: "" };
  const spies = Object.keys(printed).map((stream) =>
    vi.spyOn(process[stream], "write").mockImplementation((text) => {
      printed[stream] += text;
      return true;
    }),
  );
  try {
    await runProgram(args);
    return { ...printed, status: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}
