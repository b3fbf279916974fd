import type { FastifyInstance } from "fastify";
import { usageOf } from "../../kit/faults/fault.ts";
import type { FaultList } from "../api.ts";
import { asConflict } from "../server/errors.ts";
import { fields, TEXT } from "../server/schemas.ts";
import type { Subject } from "../subject/subject.ts";
import { stateOf } from "./looking.ts";

/** Faults and reset, which an engine and a host both have. */
export function addControlRoutes(api: FastifyInstance, subject: Subject): void {
  const { harness } = subject;
  const list = (): FaultList => ({
    available: harness.availableFaults.map((fault) => ({ name: fault.name, usage: usageOf(fault), does: fault.does })),
    unfired: harness.unfiredFaults,
  });

  api.get("/faults", list);

  api.post<{ Body: { fault: string } }>("/faults", { schema: { body: fields({ fault: TEXT }) } }, ({ body }) => {
    harness.setFault(body.fault);
    return list();
  });

  api.delete("/faults", () => {
    harness.clearFaults();
    return list();
  });

  api.post("/reset", async () => {
    subject.checkReset?.();
    await harness.reset().catch(asConflict);
    return stateOf(subject);
  });
}
