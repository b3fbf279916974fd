import { MAX_TIMER_MS } from "../../../client/errors.ts";
import { HostProcess } from "../../../client/preview/host-process.ts";
import type { CommandLine } from "../../../client/process-tree.ts";
import type { Dialect } from "../case.ts";
import { ourCommand } from "../our-command.ts";
import type { StartHost } from "./play-transcript.ts";

/** Several jobs may flood at once, so each is stopped well before a client would stop it. */
const MAX_REPLY_CHARACTERS = 32_000_000;

/** The case's time limit is the only one. */
const spawnHost = (command: CommandLine): HostProcess =>
  new HostProcess(command, { timeoutMs: MAX_TIMER_MS, maxReplyCharacters: MAX_REPLY_CHARACTERS });

/** Any host, started afresh by a command. */
export function hostFromCommand(command: CommandLine): StartHost {
  return async () => {
    const host = spawnHost(command);
    return {
      ask: (request) => host.send(request),
      async exitStatus(toldToQuit) {
        if (!toldToQuit) host.endInput();
        const { status, description } = await host.ended;
        return status ?? `it ${description}`;
      },
      async stop() {
        await host.close();
      },
    };
  };
}

export const ourHost = (dialect: Dialect): StartHost => hostFromCommand(ourCommand("ui-preview", "--dialect", dialect));
