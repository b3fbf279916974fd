import { CommanderError } from "commander";
import { SetupError } from "../platform/setup-error.ts";

export const ExitStatus = {
  success: 0,
  /** The thing being judged failed. */
  failed: 1,
  /** A usage or set-up error. */
  usage: 2,
} as const;

/** Says what a command threw, and gives the status for it. Any other error is our own bug, and is thrown on. */
export function statusFor(error: unknown): number {
  // Commander has already printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? ExitStatus.success : ExitStatus.usage;
  if (!(error instanceof SetupError)) throw error;
  process.stderr.write(`understudy: ${error.message}\n`);
  return ExitStatus.usage;
}
