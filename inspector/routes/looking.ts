import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyInstance } from "fastify";
import type { Inspected } from "../inspected.ts";
import { outlineOf, topmostAt } from "../outline.ts";
import { HttpError } from "../server/errors.ts";
import { fields, QUERY_NUMBER, TEXT } from "../server/schemas.ts";

/** The state must stay lively while someone else's game is busy, so it waits no longer than this for a first look. */
const FIRST_LOOK_MS = 1000;

type Query<Own = unknown> = { Querystring: { window?: string } & Own };

const query = (required: Parameters<typeof fields>[0] = {}) => ({
  schema: { querystring: fields(required, { window: TEXT }) },
});

/** The routes that change nothing. */
export function addLookingRoutes(api: FastifyInstance, inspected: Inspected): void {
  const { tracer } = inspected;

  async function lookAt(window: string | undefined, elementId?: string) {
    await tracer.watch(elementId);
    return inspected.window(window);
  }

  api.get("/state", async () => {
    const looked = tracer.watch();
    if (tracer.viewer.wire && tracer.viewer.windows().length === 0) {
      await Promise.race([looked, sleep(FIRST_LOOK_MS, undefined, { ref: false })]);
    }
    return inspected.state;
  });

  api.get<Query>("/picture.png", query(), async ({ query: { window } }, reply) => {
    const png = (await lookAt(window)).png();
    return reply.type("image/png").send(png);
  });

  api.get<Query>("/tree", query(), async ({ query: { window } }) => ({
    elements: (await lookAt(window)).elements().map((element) => element.row()),
  }));

  api.get<Query<{ id: string }>>("/element", query({ id: TEXT }), async ({ query: { window, id } }) => {
    const element = (await lookAt(window, id)).elements().find((each) => each.id === id);
    if (!element) throw new HttpError(404, `no element has the id ${id}; take one from tree or pick`);
    return element.details();
  });

  const atPoint = query({ x: QUERY_NUMBER, y: QUERY_NUMBER });
  api.get<Query<{ x: string; y: string }>>("/pick", atPoint, async ({ query: { window, x, y } }) => {
    const [view, point] = [await lookAt(window), { x: Number(x), y: Number(y) }];
    const rows = () => view.elements().map((element) => element.row());
    return { id: (view.elementAt ? view.elementAt(point) : topmostAt(outlineOf(rows()), point)?.row.id) ?? null };
  });
}
