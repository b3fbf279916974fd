import { Command } from "commander";
import { surviveClosedPipes } from "../platform/closed-pipes.ts";
import { declareUiPreview, type UiPreviewOptions } from "./commands/ui-preview-flags.ts";
import { ExitStatus, statusFor } from "./exit-status.ts";
import { isBare, runBareHost } from "./run/bare-host.ts";

/** Is the ui-preview host if the arguments ask for nothing more. False leaves them, and any mistake in them, to the program. */
export async function serveIfBare(args: readonly string[]): Promise<boolean> {
  const silent = () => {};
  const command = declareUiPreview(new Command())
    .exitOverride()
    .configureOutput({ writeOut: silent, writeErr: silent });
  try {
    command.parse(args.slice(1), { from: "user" });
  } catch {
    return false;
  }
  const flags = command.opts<UiPreviewOptions>();
  if (!isBare(flags)) return false;
  surviveClosedPipes(ExitStatus.usage);
  await runBareHost(flags, command.args).catch((error) => {
    process.exitCode = statusFor(error);
  });
  return true;
}
