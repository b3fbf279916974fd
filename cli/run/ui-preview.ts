import { OurHost } from "../../kit/endpoints/our-host.ts";
import { processStreams, serveStdio } from "../../kit/serve/stdio.ts";
import type { UiPreviewOptions } from "../commands/ui-preview.ts";

const complain = (message: string) => process.stderr.write(`ui-preview: ${message}\n`);

export async function runUiPreview(flags: UiPreviewOptions, ignored: readonly string[]): Promise<void> {
  // npm puts our own bins before the shims of `exec` on a script's PATH, and a studio may be given their full path.
  const run = process.env.UNDERSTUDY_HOSTS;
  if (run) return (await import("../../kit/exec/shim.ts")).joinRun(run, process.argv.slice(2));
  if (ignored.length > 0) complain(`ignoring ${ignored.join(" ")}`);
  const { dialect, font, defaultFont, inspect, journal, trace, lint, fault, target, plugins } = flags;
  if (typeof inspect === "number" || journal !== undefined || trace || lint !== "off" || fault || target || plugins) {
    const { runWatchedHost } = await import("./ui-preview-watched.ts");
    return runWatchedHost(flags, complain);
  }
  // With no instrument asked for, none is loaded, and nothing stands before the host.
  await serveStdio(await OurHost.open({ dialect, font, defaultFont, onProblem: complain }), processStreams());
}
