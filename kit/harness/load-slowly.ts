import { EOL } from "node:os";
import type { Mailbox } from "../../engine/index.ts";
import type { LaunchOptions } from "../../engine/node/launch.ts";
import { DEFAULT_DIALECT } from "../../protocol/dialect-table.ts";
import { dialectNamed } from "../../protocol/robot/dialect.ts";
import { readRequests } from "../../protocol/robot/read-requests.ts";
import { writeAnswer } from "../../protocol/robot/write-answers.ts";
import type { RobotHooks } from "../faults/robot-faults.ts";
import { pause } from "./pause.ts";

export interface LoadingOptions extends Pick<LaunchOptions, "dialect"> {
  /** Called when the folder is prepared and a fault begins to hold up the start. */
  readonly onSlowStart?: (() => void) | undefined;
  /** Gives up that wait; the start then fails with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

const POLL_MS = 20;

/** Waits for as long as the faults say that loading takes, and gives the answers that they have meanwhile. */
export async function loadSlowly(
  faults: readonly RobotHooks[],
  files: Mailbox | undefined,
  { dialect = DEFAULT_DIALECT, onSlowStart, signal }: LoadingOptions,
): Promise<void> {
  const loadingMs = Math.max(0, ...faults.map((hooks) => hooks.loadingMs?.() ?? 0));
  const refuse = faults.find((hooks) => hooks.refuseWhileLoading)?.refuseWhileLoading;
  const poll = files && refuse && setInterval(answerEarly, POLL_MS, files, refuse, dialectNamed(dialect).byteOrderMark);
  if (loadingMs > 0) onSlowStart?.();
  await pause(loadingMs, signal);
  clearInterval(poll);
  signal?.throwIfAborted();
}

function answerEarly(
  files: Mailbox,
  refuse: NonNullable<RobotHooks["refuseWhileLoading"]>,
  byteOrderMark: string,
): void {
  const requests = waitingRequests(files);
  const answers = requests.flatMap((request) => {
    const message = refuse(request);
    return message && request.id ? writeAnswer({ id: request.id, status: "ERROR", message }, EOL) : [];
  });
  if (answers.length === 0 || answers.length < requests.length) return;
  files.remove();
  files.write(byteOrderMark + answers.join(""));
}

function waitingRequests(files: Mailbox) {
  try {
    return readRequests(new TextDecoder().decode(files.read())) ?? [];
  } catch {
    // The engine says what is wrong with the file, once it has loaded.
    return [];
  }
}
