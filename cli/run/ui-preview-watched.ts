import { sendTo } from "../../host/node/serve.ts";
import { statusOfSignal, withStopSignals } from "../../kit/exec/signals.ts";
import { DEATH_STATUS } from "../../kit/faults/preview-faults.ts";
import { createHost, type TestHost } from "../../kit/harness/create-host.ts";
import { conclude, instrumentOptions } from "./instruments.ts";
import type { UiPreviewOptions } from "./ui-preview.ts";

/** `ui-preview` with a journal, lint, faults or the inspector. */
export async function runWatchedHost(flags: UiPreviewOptions, onProblem: (message: string) => void): Promise<void> {
  await withStopSignals(async (stopped) => {
    const host = await createHost({ ...flags, ...instrumentOptions(flags), onProblem });
    const signal = await serveUntil(stopped, host, flags).finally(() => host.dispose());
    const verdict = conclude(host, flags);
    process.exitCode = host.died ? DEATH_STATUS : verdict || (signal ? statusOfSignal(signal) : 0);
    // A read of stdin, or a write that nobody takes, may still be waiting.
    if (signal) process.exit();
  });
}

async function serveUntil(stopped: Promise<NodeJS.Signals>, host: TestHost, { inspect }: UiPreviewOptions) {
  const inspector =
    typeof inspect === "number" ? await (await import("./inspect.ts")).inspectHost(host, inspect) : undefined;
  const toStderr = sendTo(process.stderr);
  const served = host.serve(process.stdin, sendTo(process.stdout), (noise) => toStderr(noise).catch(() => {}));
  try {
    return await Promise.race([stopped, served.then(() => undefined)]);
  } finally {
    await inspector?.close();
  }
}
