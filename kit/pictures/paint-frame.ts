import { isUtf8 } from "node:buffer";
import { dirname } from "node:path";
import { MAX_FILE_BYTES, readText } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { type DrawOp, readDrawLine } from "../../protocol/preview/read-draw.ts";
import { MalformedLine } from "../../protocol/preview/read-words.ts";
import { splitLines } from "../../protocol/text.ts";
import type { Painters } from "../../render/paint/easel.ts";
import { pluginLoader } from "../plugins/sources.ts";
import { type Painting, type PaintOptions, paint, picturesFor } from "./paint.ts";

/** Paints the last frame in a file of a host's replies. The name `-` stands for stdin. */
export async function paintLastFrame(file: string, options: PaintOptions): Promise<Painting> {
  const failures = new Set<string>();
  const { painters } = (await pluginLoader(options)?.({ onFailure: (message) => failures.add(message) })) ?? {};
  const [text, name] = file === "-" ? [await readStandardInput(), "stdin"] : [readText(file), file];
  const painting = paint(lastFrameIn(text, name, painters), options, picturesFor(options, dirname(file)), { painters });
  // A frame may name pictures that are not at hand, so here a placeholder is only remarked on.
  return { ...painting, mistakes: [...failures], notes: [...painting.mistakes, ...(painting.notes ?? [])] };
}

async function readStandardInput(): Promise<string> {
  if (process.stdin.isTTY) throw new SetupError("name a file of draw lines, or pipe a host's output in");
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    bytes += chunk.length;
    if (bytes > MAX_FILE_BYTES) throw new SetupError("cannot read stdin: it is over the limit of 64 MB");
    chunks.push(chunk);
  }
  const input = Buffer.concat(chunks);
  if (!isUtf8(input)) throw new SetupError("cannot read stdin: it is not UTF-8 text");
  return new TextDecoder().decode(input);
}

/** The draw lines from the last `frame` line to its `end`; with no `frame` line, all of them. */
export function lastFrameIn(text: string, name: string, painters?: Painters): DrawOp[] {
  const lines = splitLines(text).map((line) => line.trim());
  const opening = lines.findLastIndex((line) => /^frame(\s|$)/.test(line));
  const closing = lines.indexOf("end", opening + 1);
  if (opening >= 0 && closing < 0) {
    throw new SetupError(`${name}:${opening + 1}: this frame has no "end" line; is it the whole of a host's reply?`);
  }

  const ops: DrawOp[] = [];
  for (let at = opening + 1; at < (opening < 0 ? lines.length : closing); at++) {
    try {
      const op = readDrawLine(lines[at] ?? "");
      // Outside a frame, a line of another kind is taken for a draw line only if someone can paint it.
      if (op.kind !== "foreign" || (opening < 0 ? painters?.has(op.name) : op.name !== "")) ops.push(op);
    } catch (cause) {
      if (!(cause instanceof MalformedLine)) throw cause;
      throw new SetupError(`${name}:${at + 1}: ${cause.message}`, { cause });
    }
  }
  if (opening < 0 && ops.length === 0) {
    const failure = lines.findLast((line) => line.startsWith("fail "));
    throw new SetupError(`${name} has no frame and no draw line${failure ? `; the host said: ${failure}` : ""}`);
  }
  return ops;
}
