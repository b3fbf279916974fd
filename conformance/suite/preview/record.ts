import { appendFileSync, writeFileSync } from "node:fs";
import { MAX_TIMER_MS } from "../../../client/errors.ts";
import type { Interceptor } from "../../../kit/chain/chain.ts";
import { linesOf } from "../../../kit/chain/preview-calls.ts";
import { RelayedHost } from "../../../kit/relay/relayed-host.ts";
import type { Streams } from "../../../kit/serve/stdio.ts";
import { cannot, codeOf } from "../../../platform/disk.ts";
import { withSuffix } from "../../../platform/outputs.ts";
import type { CommandLine } from "../../../platform/process-tree.ts";
import type { SetupError } from "../../../platform/setup-error.ts";
import { DEFAULT_DIALECT } from "../../../protocol/dialect-table.ts";

const HEADER = "# An exchange between a studio and its host.\n#@ origin: recording\n";

/** Starts a new case file. A studio that restarts its host gets `name-2.txt` and so on: no recording is replaced. */
export function startRecording(wanted: string): string {
  for (let copy = 1; ; copy++) {
    const path = copy === 1 ? wanted : withSuffix(wanted, `-${copy}`);
    try {
      writeFileSync(path, HEADER, { flag: "wx" });
      return path;
    } catch (cause) {
      if (codeOf(cause) !== "EEXIST") throw cannot(`write ${path}`, cause);
    }
  }
}

/**
 * Stands between a studio and a host until either ends, and says what went wrong, if anything did. Each exchange is saved
 * before the studio sees its reply, so a studio that kills its host loses nothing.
 */
export async function recordExchanges(target: CommandLine, file: string, streams: Streams) {
  let unsaved: SetupError | undefined;
  const record: Interceptor = (call, respond, next) =>
    next(call, (reply) => {
      const expectations = asExpectations(reply.endsPeer ? undefined : linesOf(reply));
      try {
        // A host drops every CR of a request, and in a case file one would end the line.
        appendFileSync(file, `\n> ${call.text.replaceAll("\r", "")}\n${expectations}\n`);
      } catch (cause) {
        unsaved = cannot(`write ${file}`, cause);
      }
      respond(unsaved ? { text: "", endsPeer: true } : reply);
    });
  const host = new RelayedHost({ target, dialect: DEFAULT_DIALECT, timeoutMs: MAX_TIMER_MS, interceptors: [record] });
  await host.start();
  // A studio that has closed its end has gone, and the recording ends as at the end of its input.
  await host.serve(streams).catch(() => {});
  await host.close();
  if (unsaved) throw unsaved;
  return { status: host.exitStatus, failure: host.failures[0] };
}

function asExpectations(reply: readonly string[] | undefined): string {
  if (!reply) return "# The host gave no reply.";
  return [...reply.slice(0, -1).map((line) => `<: ${line}`), "#@ nothing else", `<= ${reply.at(-1)}`].join("\n");
}
