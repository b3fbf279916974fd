import { appendFileSync, writeFileSync } from "node:fs";
import { format, parse } from "node:path";
import { addAbortSignal, type Readable, type Writable } from "node:stream";
import { MAX_TIMER_MS } from "../../../client/errors.ts";
import { HostProcess } from "../../../client/preview/host-process.ts";
import { describeFailure } from "../../../platform/disk.ts";
import { linesOf } from "../../../platform/lines.ts";
import type { CommandLine } from "../../../platform/process-tree.ts";
import { SetupError } from "../../../platform/setup-error.ts";
import { splitWords } from "../../../protocol/preview/words.ts";

const HEADER = "# An exchange between a studio and its host.\n#@ origin: recording\n";

const cannotWrite = (path: string, cause: unknown): SetupError =>
  new SetupError(`cannot write ${path}: ${describeFailure(cause)}`, { cause });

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
      throw cannotWrite(path, cause);
    }
  }
}

/**
 * Stands between a studio and a host until either ends, and says what went wrong, if anything did. Each exchange is saved
 * before the studio sees its reply, so a studio that kills its host loses nothing.
 */
export async function recordExchanges(command: CommandLine, file: string, input: Readable, output: Writable) {
  const host = new HostProcess(command, { timeoutMs: MAX_TIMER_MS });
  const eitherGone = new AbortController();
  void host.ended.then(() => eitherGone.abort());
  // A studio that has closed its end has gone, and the recording ends as at the end of its input.
  output.on("error", () => eitherGone.abort());
  let failure: string | undefined;
  for await (const request of requestsOf(input, eitherGone.signal)) {
    const reply = await host.send(request).catch((error) => {
      failure = describeFailure(error);
      return undefined;
    });
    try {
      // A host drops every CR of a request, and in a case file one would end the line.
      appendFileSync(file, `\n> ${request.replaceAll("\r", "")}\n${asExpectations(reply)}\n`);
    } catch (cause) {
      await host.close();
      throw cannotWrite(file, cause);
    }
    if (!reply) break;
    output.write(`${reply.join("\n")}\n`);
    if (splitWords(request.trim(), 1)[0] === "quit") break;
  }
  const { status, description } = await host.close();
  if (status !== 0) failure ??= `the host ${description}\n${host.stderrTail}`.trimEnd();
  return { status, failure };
}

/** The studio's requests, until its input ends or `signal` fires. */
async function* requestsOf(input: Readable, signal: AbortSignal): AsyncGenerator<string> {
  try {
    for await (const line of linesOf(addAbortSignal(signal, input), Number.POSITIVE_INFINITY)) yield String(line);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

function asExpectations(reply: readonly string[] | undefined): string {
  if (!reply) return "# The host gave no reply.";
  return [...reply.slice(0, -1).map((line) => `<: ${line}`), "#@ nothing else", `<= ${reply.at(-1)}`].join("\n");
}
