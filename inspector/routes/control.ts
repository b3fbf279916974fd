import type { FastifyInstance } from "fastify";
import { usageOf } from "../../kit/faults/fault.ts";
import type { FaultList } from "../api.ts";
import type { Inspected } from "../inspected.ts";
import { asConflict, HttpError } from "../server/errors.ts";
import { fields, TEXT } from "../server/schemas.ts";

/** The routes for faults and reset, which an engine and a host both have. */
export function addControlRoutes(api: FastifyInstance, inspected: Inspected): void {
  const { session, app } = inspected;
  const list = (): FaultList => ({
    available: session.availableFaults.map((fault) => ({ name: fault.name, usage: usageOf(fault), does: fault.does })),
    set: session.faults,
    unfired: session.unfiredFaults,
  });

  api.get("/faults", list);

  api.post<{ Body: { fault: string } }>("/faults", { schema: { body: fields({ fault: TEXT }) } }, ({ body }) => {
    session.setFault(body.fault);
    return list();
  });

  const oneOrAll = { schema: { querystring: fields({}, { fault: TEXT }) } };
  api.delete<{ Querystring: { fault?: string } }>("/faults", oneOrAll, ({ query }) => {
    session.clearFaults(query.fault);
    return list();
  });

  api.post("/reset", async () => {
    const [mistake] = app?.mistakes ?? [];
    if (mistake) throw new HttpError(409, `a reset would load the edit that was refused; mend it first: ${mistake}`);
    const wasPaused = app?.game.runner.isPaused;
    const stopListening = session.onEntry(({ type }) => {
      if (type === "reset") inspected.resetSeq = session.journal.lastSeq;
    });
    await session.reset().catch(asConflict).finally(stopListening);
    if (wasPaused) app?.game.runner.pause();
    return inspected.state;
  });
}
