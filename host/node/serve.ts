import type { Writable } from "node:stream";
import { describeFailure } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { failLine, LINE_TOO_LONG } from "../host.ts";
import { RequestLines } from "./request-lines.ts";

/** A host, or something that stands before one. */
export interface Answerer {
  readonly ended: boolean;
  answer(line: string): Promise<string>;
}

/** Resolves once a reply has been handed to the system. */
export type Send = (reply: string | Uint8Array) => Promise<void>;

/** Answers each request in turn until `quit` or the end of the input. The next is read only once a reply has been sent. */
export async function serve(host: Answerer, input: AsyncIterable<Buffer>, send: Send): Promise<void> {
  const lines = new RequestLines();
  const answerAll = async (requests: Iterable<string | undefined>): Promise<void> => {
    for (const line of requests) {
      await send(line === undefined ? failLine(LINE_TOO_LONG) : await host.answer(line));
      if (host.ended) return;
    }
  };
  for await (const chunk of input) {
    await answerAll(lines.push(chunk));
    if (host.ended) return;
  }
  await answerAll(lines.end());
}

export function sendTo(output: Writable): Send {
  // A failure reaches the callback of the write that met it.
  output.on("error", () => {});
  return (reply) =>
    new Promise((sent, failed) => {
      output.write(reply, (cause) => {
        if (cause) failed(new SetupError(`cannot write a reply to stdout: ${describeFailure(cause)}`, { cause }));
        else sent();
      });
    });
}
