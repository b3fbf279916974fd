import type { FastifyInstance } from "fastify";
import type { State } from "../api.ts";
import { HttpError } from "../server/errors.ts";
import { fields, QUERY_NUMBER, TEXT } from "../server/schemas.ts";
import type { Subject } from "../subject/subject.ts";
import { ifAskedFor } from "./journal.ts";

type Query<Own = unknown> = { Querystring: { window?: string } & Own };

const query = (required: Parameters<typeof fields>[0] = {}) => ({
  schema: { querystring: fields(required, { window: TEXT }) },
});

export function stateOf(subject: Subject): State {
  const { harness } = subject;
  return {
    ...subject.state(),
    lastSeq: ifAskedFor(() => harness.journal.lastSeq) ?? 0,
    findings: ifAskedFor(() => harness.findings.length) ?? null,
  };
}

/** The routes that change nothing. */
export function addLookingRoutes(api: FastifyInstance, subject: Subject): void {
  api.get("/state", () => stateOf(subject));

  api.get("/commands", () => ({ commands: subject.commands() }));

  api.get<Query>("/picture.png", query(), ({ query: { window } }, reply) => {
    const png = subject.view(window).png();
    return reply.type("image/png").send(png);
  });

  api.get<Query>("/tree", query(), ({ query: { window } }) => ({ elements: subject.view(window).rows() }));

  api.get<Query<{ id: string }>>("/element", query({ id: TEXT }), async ({ query: { window, id } }) => {
    const details = await subject.view(window).details(id);
    if (!details) throw new HttpError(404, `no element has the id ${id}; take one from tree or pick`);
    return details;
  });

  api.get<Query<{ x: string; y: string }>>(
    "/pick",
    query({ x: QUERY_NUMBER, y: QUERY_NUMBER }),
    ({ query: { window, x, y } }) => ({ id: subject.view(window).elementAt(Number(x), Number(y)) ?? null }),
  );
}
