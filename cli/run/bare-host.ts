import { OurHost } from "../../kit/endpoints/our-host.ts";
import { processStreams, serveStdio } from "../../kit/serve/stdio.ts";
import type { UiPreviewOptions } from "../commands/ui-preview-flags.ts";

export const complain = (message: string) => process.stderr.write(`ui-preview: ${message}\n`);

export function complainOfIgnored(ignored: readonly string[]): void {
  if (ignored.length > 0) complain(`ignoring ${ignored.join(" ")}`);
}

/** Whether no instrument is asked for, by a flag or by an `exec` that this host belongs to. */
export function isBare({ inspect, journal, trace, lint, fault, target, plugins }: UiPreviewOptions): boolean {
  const watchers = [typeof inspect === "number", journal !== undefined, trace, lint !== "off", fault, target, plugins];
  return !process.env.UNDERSTUDY_HOSTS && !watchers.some(Boolean);
}

/** Nothing stands before this host, and none of the instruments' code is loaded. */
export async function runBareHost(flags: UiPreviewOptions, ignored: readonly string[]): Promise<void> {
  complainOfIgnored(ignored);
  const { dialect, font, defaultFont } = flags;
  await serveStdio(await OurHost.open({ dialect, font, defaultFont, onProblem: complain }), processStreams());
}
