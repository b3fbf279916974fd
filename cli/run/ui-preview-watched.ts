import { Console } from "node:console";
import { DEATH_STATUS } from "../../kit/faults/preview-faults.ts";
import { TestHost } from "../../kit/library/create-host.ts";
import { RelayedHost } from "../../kit/relay/relayed-host.ts";
import { processStreams } from "../../kit/serve/stdio.ts";
import { statusOfSignal } from "../../platform/signals.ts";
import type { UiPreviewOptions } from "../commands/ui-preview-flags.ts";
import { ExitStatus } from "../exit-status.ts";
import { instrumentOptions, runSession, targetTimeoutMs } from "./run-session.ts";

/** `ui-preview` with a journal, lint, faults, plug-ins, a target or the inspector. */
export async function runWatchedHost(flags: UiPreviewOptions, onProblem: (message: string) => void): Promise<void> {
  const { dialect, font, defaultFont, target } = flags;
  if (target && !defaultFont) onProblem("--no-default-font does not reach the target; add it to the target's command");
  // What a plug-in logs must not get among the replies.
  if (flags.plugins) globalThis.console = new Console(process.stderr);
  const options = { dialect, font, ...instrumentOptions(flags), onProblem };
  const host = target
    ? new RelayedHost({ ...options, target, timeoutMs: targetTimeoutMs(flags) })
    : new TestHost({ ...options, defaultFont });
  let signal: NodeJS.Signals | undefined;
  const status = await runSession(host, flags, async ({ stopped }) => {
    signal = (await Promise.race([stopped, host.serve(processStreams())])) ?? undefined;
    return host.died && host.failures.length === 0 ? DEATH_STATUS : ExitStatus.success;
  });
  // A studio may well end its host with a signal, which must not hide what lint found.
  const targetStatus = host instanceof RelayedHost ? host.exitStatus : undefined;
  process.exitCode = targetStatus || status || (signal ? statusOfSignal(signal) : ExitStatus.success);
}
