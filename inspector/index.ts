import type { FastifyInstance } from "fastify";
import type { TestEngine } from "../kit/harness/create-engine.ts";
import type { TestHost } from "../kit/harness/create-host.ts";
import { addControlRoutes } from "./routes/control.ts";
import { addEngineRoutes } from "./routes/engine.ts";
import { addHostRoutes } from "./routes/host.ts";
import { addJournalRoutes } from "./routes/journal.ts";
import { addLookingRoutes } from "./routes/looking.ts";
import { type Inspector, startServer } from "./server/server.ts";
import { EngineSubject } from "./subject/engine-subject.ts";
import { HostSubject } from "./subject/host-subject.ts";
import type { Subject } from "./subject/subject.ts";
import { watchApp } from "./watch-app.ts";

export type { Inspector };

/** Until it is closed, edits to the app's templates and sheets are also loaded as they are saved. */
export async function startEngineInspector(engine: TestEngine, port: number): Promise<Inspector> {
  const subject = new EngineSubject(engine);
  const server = await serve(subject, port, (api) => addEngineRoutes(api, subject));
  const stopWatching = watchApp(
    engine.app,
    () => subject.reload(),
    (message) => engine.engine.report("engine", message),
  );
  return {
    address: server.address,
    close() {
      stopWatching();
      return server.close();
    },
  };
}

export function startHostInspector(host: TestHost, port: number): Promise<Inspector> {
  return serve(new HostSubject(host), port, (api) => addHostRoutes(api, host));
}

function serve(subject: Subject, port: number, addOwnRoutes: (api: FastifyInstance) => void): Promise<Inspector> {
  return startServer(port, (api) => {
    for (const add of [addLookingRoutes, addJournalRoutes, addControlRoutes]) add(api, subject);
    // In a scope of their own, so that their hooks leave the other routes alone.
    api.register(async (scope) => addOwnRoutes(scope));
  });
}
