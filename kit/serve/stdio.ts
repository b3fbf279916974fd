import { isUtf8 } from "node:buffer";
import type { Writable } from "node:stream";
import { cannot } from "../../platform/disk.ts";
import { readLines } from "../../platform/lines.ts";
import { LINE_TOO_LONG, MAX_LINE_BYTES } from "../../protocol/preview/requests.ts";
import { failLine } from "../../protocol/preview/write-words.ts";
import { ask, bytesOf, type Endpoint, type Reply } from "../chain/chain.ts";

/** Resolves once the data has been handed to the system. */
export type Write = (data: string | Uint8Array) => Promise<void>;

export interface Streams {
  readonly stdin: AsyncIterable<Buffer>;
  readonly stdout: Write;
  readonly stderr: Write;
}

type ServedHost = Pick<Endpoint, "send" | "hasEnded" | "finished">;

/** Answers each request in turn until the host or the input ends. The next is read only once a reply has been sent. */
export async function serveStdio(host: ServedHost, streams: Streams): Promise<void> {
  // The decoder drops the BOM that some shells put before what they pipe.
  const decoder = new TextDecoder();
  let number = 0;
  let hasWarned = false;
  let answering: Promise<void> | undefined;

  async function answer(bytes: Buffer | undefined): Promise<void> {
    number++;
    if (!bytes) return streams.stdout(failLine(LINE_TOO_LONG));
    if (!hasWarned && !isUtf8(bytes)) {
      // Only the first is named, because a studio that never reads stderr would hang on a full pipe.
      hasWarned = true;
      await streams.stderr(`ui-preview: request ${number} is not UTF-8, so some of its text is garbled\n`);
    }
    return deliver(await ask(host.send, { text: decoder.decode(bytes), bytes, via: "transport" }), streams);
  }

  async function answerAll(): Promise<void> {
    for await (const bytes of readLines(streams.stdin, MAX_LINE_BYTES)) {
      answering = answer(bytes);
      await answering;
      if (host.hasEnded) return;
    }
  }

  // A target may end while no request is waiting, and its studio learns of that only from our own end.
  await Promise.race([answerAll(), host.finished.then(() => answering)]);
}

async function deliver(reply: Reply, { stdout, stderr }: Streams): Promise<void> {
  if (reply.stderr) await stderr(reply.stderr);
  if (!reply.split) return stdout(reply.bytes ?? reply.text);
  const bytes = bytesOf(reply);
  await stdout(bytes.subarray(0, reply.split.atByte));
  await reply.split.pause();
  await stdout(bytes.subarray(reply.split.atByte));
}

/** The streams of this process. Whoever started it may have closed stderr, which is no reason to stop answering. */
export function processStreams(): Streams {
  let stderr: Write | undefined;
  return {
    stdin: process.stdin,
    stdout: writerOf(process.stdout),
    stderr(data) {
      stderr ??= writerOf(process.stderr);
      return stderr(data).catch(() => {});
    },
  };
}

export function writerOf(output: Writable): Write {
  // A failure reaches the callback of the write that met it.
  output.on("error", () => {});
  return (data) =>
    new Promise((sent, failed) => {
      output.write(data, (cause) => {
        if (cause) failed(cannot("write a reply to stdout", cause));
        else sent();
      });
    });
}
