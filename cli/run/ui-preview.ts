import { OurHost } from "../../kit/endpoints/our-host.ts";
import { processStreams, serveStdio } from "../../kit/serve/stdio.ts";
import type { UiPreviewOptions } from "../commands/ui-preview.ts";

const complain = (message: string) => process.stderr.write(`ui-preview: ${message}\n`);

export async function runUiPreview(flags: UiPreviewOptions, ignored: readonly string[]): Promise<void> {
  if (ignored.length > 0) complain(`ignoring ${ignored.join(" ")}`);
  const { dialect, font, defaultFont, inspect, journal, lint, fault, target } = flags;
  if (typeof inspect === "number" || journal !== undefined || lint !== "off" || fault || target) {
    const { runWatchedHost } = await import("./ui-preview-watched.ts");
    return runWatchedHost(flags, complain);
  }
  // With no instrument asked for, none is loaded, and nothing stands before the host.
  await serveStdio(await OurHost.open({ dialect, font, defaultFont, onProblem: complain }), processStreams());
}
