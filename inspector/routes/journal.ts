import type { FastifyInstance } from "fastify";
import { shorten } from "../../kit/trace/entries.ts";
import type { JournalPage } from "../api.ts";
import type { Inspected } from "../inspected.ts";
import { HttpError } from "../server/errors.ts";
import { fields, QUERY_COUNT, TEXT } from "../server/schemas.ts";

interface JournalQuery {
  readonly since?: string;
  readonly limit?: string;
  readonly type?: string;
  readonly brief?: "true" | "false";
}

const JOURNAL_QUERY = fields(
  {},
  { since: QUERY_COUNT, limit: QUERY_COUNT, type: TEXT, brief: { enum: ["true", "false"] } },
);

export function addJournalRoutes(api: FastifyInstance, { session }: Inspected): void {
  api.get<{ Querystring: JournalQuery }>(
    "/journal",
    { schema: { querystring: JOURNAL_QUERY } },
    ({ query }): JournalPage => {
      const { journal } = session;
      const since = Number(query.since ?? 0);
      const wanted = journal.since(since).filter(({ type }) => type === (query.type ?? type));
      const entries = wanted.slice(0, Number(query.limit ?? Infinity));
      return {
        entries: query.brief === "true" ? entries.map(shorten) : entries,
        next: entries.length === wanted.length ? journal.lastSeq : (entries.at(-1)?.seq ?? since),
        dropped: journal.dropped,
      };
    },
  );

  api.get("/findings", () => {
    if (session.findingCount === null) throw new HttpError(409, "lint is off; start with --lint warn");
    return { findings: session.findings };
  });
}
