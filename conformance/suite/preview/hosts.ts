import { MAX_TIMER_MS } from "../../../client/errors.ts";
import { HostProcess } from "../../../client/preview/host-process.ts";
import { linesOf } from "../../../kit/chain/preview-calls.ts";
import { TestHost } from "../../../kit/library/create-host.ts";
import { loadLinePlacer } from "../../../layout/node/load-yoga.ts";
import type { CommandLine } from "../../../platform/process-tree.ts";
import type { DialectName } from "../../../protocol/dialect-table.ts";
import type { TargetFlags } from "../case.ts";
import { quoting } from "../clip.ts";
import { checkPlugins, inFrontOf, ownCommand, pluginFailures, pluginFlags } from "../plugins.ts";
import type { StartHost } from "./play-transcript.ts";

/** Several jobs may flood at once, so each is stopped well before a client would stop it. */
const MAX_REPLY_CHARACTERS = 32_000_000;

/** The host that the options name: one that a command starts, or ours. */
export async function hostToJudge(options: TargetFlags): Promise<StartHost> {
  const { target, dialect, plugins } = options;
  await checkPlugins(options);
  return target === undefined ? ourHost(dialect, plugins) : hostFromCommand(inFrontOf("ui-preview", target, options));
}

/** Any host, started afresh by a command. */
export function hostFromCommand(command: CommandLine): StartHost {
  return async () => {
    // The case's time limit is the only one.
    const host = new HostProcess(command, { timeoutMs: MAX_TIMER_MS, maxReplyCharacters: MAX_REPLY_CHARACTERS });
    return {
      ask: (request) => host.send(request),
      strayOutput: () => [
        ...quoting("Its output, with no terminal line:", host.unclaimedOutput),
        ...quoting("Its stderr ended with:", host.stderrTail),
      ],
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

/** Our host runs in this process, unless the case is about the exit status, which only the built command has. */
export function ourHost(dialect: DialectName, plugins?: readonly string[]): StartHost {
  const spawned = hostFromCommand(
    ownCommand("ui-preview", "--dialect", dialect, "--no-default-font", ...pluginFlags(plugins)),
  );
  // Each case has a host of its own, but a Yoga for each would spend half the run collecting their memories.
  let lines: ReturnType<typeof loadLinePlacer> | undefined;
  return async (script) => {
    if (script.transport.has("exit")) return spawned(script);
    lines ??= loadLinePlacer();
    const host = await new TestHost({ dialect, defaultFont: false, plugins, lines: await lines }).start();
    return {
      ask: async (request) => linesOf({ text: await host.send(request) }),
      failures: () => pluginFailures(host),
      stop: () => host.close(),
    };
  };
}
