import type { FastifyInstance } from "fastify";
import type { TestHost } from "../../kit/harness/create-host.ts";
import { splitWords } from "../../protocol/preview/words.ts";
import { HttpError } from "../server/errors.ts";
import { fields, listOf, TEXT } from "../server/schemas.ts";

const BATCH = fields({ lines: listOf(TEXT) });

export function addHostRoutes(api: FastifyInstance, host: TestHost): void {
  api.post<{ Body: { lines: string[] } }>("/batch", { schema: { body: BATCH } }, async ({ body: { lines } }) => {
    if (host.ended) throw new HttpError(409, "the host has ended");
    for (const [index, line] of lines.entries()) {
      if (line.includes("\n"))
        throw new HttpError(400, `body.lines.${index} holds a line break; a request is one line`);
      // The studio would be left waiting for a host that had gone without a word.
      if (splitWords(line.replaceAll("\r", ""), 1)[0] === "quit") {
        throw new HttpError(400, `body.lines.${index}: only the studio can send quit`);
      }
    }
    const replies: string[][] = [];
    for (const line of lines) replies.push((await host.send(line)).replace(/\n$/, "").split("\n"));
    return { replies };
  });
}
