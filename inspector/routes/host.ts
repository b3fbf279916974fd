import type { FastifyInstance } from "fastify";
import type { HostSession } from "../../kit/session/host-session.ts";
import { REQUESTS } from "../../protocol/preview/requests.ts";
import { splitWords } from "../../protocol/preview/words.ts";
import type { CommandHelp } from "../api.ts";
import { HttpError } from "../server/errors.ts";
import { FLAG, fields, listOf, TEXT } from "../server/schemas.ts";

interface Batch {
  readonly lines: readonly string[];
  readonly console?: boolean;
}

const BATCH = fields({ lines: listOf(TEXT) }, { console: FLAG });

export function addHostRoutes(api: FastifyInstance, host: HostSession): void {
  api.get("/commands", (): { commands: CommandHelp[] } => {
    const known = Object.entries(REQUESTS).map(([name, { summary, usage }]) => ({ name, description: summary, usage }));
    const added = (host.plugins?.requests ?? [])
      .filter(({ name }) => name !== "*" && !Object.hasOwn(REQUESTS, name))
      .map(({ name, description = "A plug-in's request" }) => ({ name, description, usage: "" }));
    return { commands: [...known, ...added].map((command) => ({ ...command, params: {} })) };
  });

  api.post<{ Body: Batch }>("/batch", { schema: { body: BATCH } }, async ({ body }) => {
    const { lines, console: fromConsole } = body;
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
    for (const line of lines) replies.push((await host.send(line, { fromConsole })).replace(/\n$/, "").split("\n"));
    return { replies };
  });
}
