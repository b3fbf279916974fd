import { DEATH_STATUS } from "../../kit/faults/preview-faults.ts";
import { TestHost } from "../../kit/harness/create-host.ts";
import { processStreams } from "../../kit/serve/stdio.ts";
import { statusOfSignal } from "../../platform/signals.ts";
import type { UiPreviewOptions } from "../commands/ui-preview.ts";
import { ExitStatus } from "../exit-status.ts";
import { instrumentOptions, runSession } from "./run-session.ts";

/** `ui-preview` with a journal, lint, faults or the inspector. */
export async function runWatchedHost(flags: UiPreviewOptions, onProblem: (message: string) => void): Promise<void> {
  const host = new TestHost({ dialect: flags.dialect, font: flags.font, ...instrumentOptions(flags), onProblem });
  let signal: NodeJS.Signals | undefined;
  const status = await runSession(host, flags, async ({ stopped }) => {
    signal = (await Promise.race([stopped, host.serve(processStreams())])) ?? undefined;
    return host.died ? DEATH_STATUS : ExitStatus.success;
  });
  // A studio may well end its host with a signal, which must not hide what lint found.
  process.exitCode = status || (signal ? statusOfSignal(signal) : ExitStatus.success);
}
