import type { FastifyInstance } from "fastify";
import { SetupError } from "../../platform/setup-error.ts";
import type { JournalEntry, JournalPage } from "../api.ts";
import { HttpError } from "../server/errors.ts";
import { fields, QUERY_COUNT, TEXT } from "../server/schemas.ts";
import type { Subject } from "../subject/subject.ts";

/** What `brief` keeps of a list and of a text. */
const BRIEF_ITEMS = 100;
const BRIEF_CHARACTERS = 2000;

/** The journal and the findings refuse to be read while they are off. */
export function ifAskedFor<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof SetupError) return undefined;
    throw error;
  }
}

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

export function addJournalRoutes(api: FastifyInstance, { harness }: Subject): void {
  api.get<{ Querystring: JournalQuery }>(
    "/journal",
    { schema: { querystring: JOURNAL_QUERY } },
    ({ query }): JournalPage => {
      const { journal } = harness;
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
    const findings = ifAskedFor(() => harness.findings);
    if (!findings) throw new HttpError(409, "lint is off; start with --lint warn");
    return { findings };
  });
}

/** A list keeps its last item too, as that is where a reply says how it went. */
function shorten(entry: JournalEntry): JournalEntry {
  let cut = false;
  const short = JSON.stringify(entry, (_key, value: unknown) => {
    const isLongText = typeof value === "string" && value.length > BRIEF_CHARACTERS;
    const isLongList = Array.isArray(value) && value.length > BRIEF_ITEMS;
    cut ||= isLongText || isLongList;
    if (isLongText) return `${value.slice(0, BRIEF_CHARACTERS)}…`;
    return isLongList
      ? [...value.slice(0, BRIEF_ITEMS - 2), `… ${value.length - BRIEF_ITEMS + 1} more`, value.at(-1)]
      : value;
  });
  return cut ? { ...JSON.parse(short), cut } : entry;
}
