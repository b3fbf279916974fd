import { sendTo, serve } from "../../host/node/serve.ts";
import { openHost } from "../../kit/harness/open-host.ts";
import type { SharedFlags } from "../options.ts";

export interface UiPreviewOptions extends SharedFlags {
  readonly font?: string;
}

const complain = (message: string) => process.stderr.write(`ui-preview: ${message}\n`);

export async function runUiPreview(flags: UiPreviewOptions, ignored: readonly string[]): Promise<void> {
  if (ignored.length > 0) complain(`ignoring ${ignored.join(" ")}`);
  const { dialect, font, inspect, journal, lint, fault } = flags;
  if (typeof inspect === "number" || journal !== undefined || lint !== "off" || fault) {
    const { runWatchedHost } = await import("./ui-preview-watched.ts");
    return runWatchedHost(flags, complain);
  }
  // The same host that `createHost` stands before, with none of that code loaded.
  await serve(await openHost({ dialect, font, onProblem: complain }), process.stdin, sendTo(process.stdout));
}
