import { Command } from "commander";
import { surviveClosedPipes } from "../platform/closed-pipes.ts";
import { declareUiPreview, type UiPreviewOptions } from "./commands/ui-preview-flags.ts";
import { ExitStatus, statusFor } from "./exit-status.ts";
import { isBare, runBareHost } from "./run/bare-host.ts";

/**
 * Gives the function that serves as the ui-preview host, if the arguments ask for nothing more. Otherwise they, and any
 * mistake in them, are left to the program.
 */
export function bareHostFor(args: readonly string[]): (() => Promise<void>) | undefined {
  const silent = () => {};
  const command = declareUiPreview(new Command())
    .exitOverride()
    .configureOutput({ writeOut: silent, writeErr: silent });
  try {
    command.parse(args, { from: "user" });
  } catch {
    return undefined;
  }
  const flags = command.opts<UiPreviewOptions>();
  if (!isBare(flags)) return undefined;
  surviveClosedPipes(ExitStatus.usage);
  return () =>
    runBareHost(flags, command.args).catch((error) => {
      process.exitCode = statusFor(error);
    });
}
