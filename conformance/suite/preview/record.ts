import { appendFileSync, writeFileSync } from "node:fs";
import { format, parse } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { MAX_TIMER_MS } from "../../../client/errors.ts";
import { HostProcess } from "../../../client/preview/host-process.ts";
import type { CommandLine } from "../../../client/process-tree.ts";
import { describeFailure } from "../../../platform/disk.ts";
import { SetupError } from "../../../platform/setup-error.ts";

const HEADER = "# An exchange between a studio and its host.\n#@ origin: recording\n";

/** Starts a new case file. A studio that restarts its host gets `name-2.txt` and so on: no recording is replaced. */
export function startRecording(wanted: string): string {
  const { dir, name, ext } = parse(wanted);
  for (let copy = 1; ; copy++) {
    const path = copy === 1 ? wanted : format({ dir, name: `${name}-${copy}`, ext });
    try {
      writeFileSync(path, HEADER, { flag: "wx" });
      return path;
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === "EEXIST") continue;
      throw new SetupError(`cannot write ${path}: ${describeFailure(cause)}`, { cause });
    }
  }
}

/**
 * Stands between a studio and a host until either ends, and gives the host's exit status. Each exchange is saved
 * before the studio sees its reply, so a studio that kills its host loses nothing.
 */
export async function recordExchanges(command: CommandLine, file: string, input: Readable, output: Writable) {
  const host = new HostProcess(command, { timeoutMs: MAX_TIMER_MS });
  const requests = createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY });
  void host.ended.then(() => requests.close());
  let failure: string | undefined;
  for await (const request of requests) {
    try {
      const reply = await host.send(request);
      appendFileSync(file, asTranscript(request, reply));
      output.write(`${reply.join("\n")}\n`);
      if (request.trim() === "quit") break;
    } catch (error) {
      failure = describeFailure(error);
      appendFileSync(file, `\n> ${request}\n# The host gave no reply.\n`);
      break;
    }
  }
  requests.close();
  const { status } = await host.close();
  return { status, failure };
}

function asTranscript(request: string, reply: readonly string[]): string {
  const lines = reply.slice(0, -1).map((line) => `<: ${line}`);
  return ["", `> ${request}`, ...lines, "#@ nothing else", `<= ${reply.at(-1)}`, ""].join("\n");
}
