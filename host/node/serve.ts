import type { Writable } from "node:stream";
import { describeFailure } from "../../platform/disk.ts";
import { linesOf } from "../../platform/lines.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { failLine, LINE_TOO_LONG, MAX_LINE_BYTES } from "../host.ts";

/** A host, or something that stands before one. */
export interface Answerer {
  readonly ended: boolean;
  answer(line: string): Promise<string>;
}

/** Resolves once a reply has been handed to the system. */
export type Send = (reply: string | Uint8Array) => Promise<void>;

/** Answers each request in turn until `quit` or the end of the input. The next is read only once a reply has been sent. */
export async function serve(host: Answerer, input: AsyncIterable<Buffer>, send: Send): Promise<void> {
  // The decoder drops the BOM that some shells put before what they pipe.
  const decoder = new TextDecoder();
  for await (const line of linesOf(input, MAX_LINE_BYTES)) {
    await send(line === undefined ? failLine(LINE_TOO_LONG) : await host.answer(decoder.decode(line)));
    if (host.ended) return;
  }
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
