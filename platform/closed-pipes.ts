import { codeOf, describeFailure } from "./disk.ts";

/** The reader has gone, as `head` does once it has its lines. Windows calls that EOF. */
const READER_GONE = new Set(["EPIPE", "EOF", "ECONNRESET"]);

/**
 * Keeps a failed write to stdout or stderr from crashing the process. A reader that leaves early is no failure. Output
 * that is lost in another way, as on a full disk, turns a success into `failureStatus`.
 */
export function surviveClosedPipes(failureStatus: number): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error) => {
    if (READER_GONE.has(codeOf(error) ?? "")) return;
    process.once("exit", () => {
      if (process.exitCode) return;
      process.stderr.write(`understudy: cannot write to stdout: ${describeFailure(error)}\n`);
      process.exitCode = failureStatus;
    });
  });
}
