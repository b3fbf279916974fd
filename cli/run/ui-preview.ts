import type { UiPreviewOptions } from "../commands/ui-preview-flags.ts";
import { complain, complainOfIgnored, isBare, runBareHost } from "./bare-host.ts";

export async function runUiPreview(flags: UiPreviewOptions, ignored: readonly string[]): Promise<void> {
  // npm puts our own bins before the shims of `exec` on a script's PATH, and a studio may be given their full path.
  const run = process.env.UNDERSTUDY_HOSTS;
  if (run) return (await import("../../kit/exec/shim.ts")).joinRun(run, process.argv.slice(2));
  if (isBare(flags)) return runBareHost(flags, ignored);
  complainOfIgnored(ignored);
  return (await import("./ui-preview-watched.ts")).runWatchedHost(flags, complain);
}
