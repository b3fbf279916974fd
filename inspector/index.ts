import { TestEngine } from "../kit/library/create-engine.ts";
import { GameSession } from "../kit/session/game-session.ts";
import type { HostSession } from "../kit/session/host-session.ts";
import type { AnySession } from "../kit/session/session.ts";
import { EditedApp } from "./edited-app.ts";
import { Inspected } from "./inspected.ts";
import { addControlRoutes } from "./routes/control.ts";
import { addEngineRoutes, refuseEngineRoutes } from "./routes/engine.ts";
import { addGameRoutes } from "./routes/game.ts";
import { addHostRoutes } from "./routes/host.ts";
import { addJournalRoutes } from "./routes/journal.ts";
import { addLookingRoutes } from "./routes/looking.ts";
import { PageRoutes } from "./routes/page.ts";
import { type Inspector, startServer } from "./server/server.ts";

export type { Inspector };

/**
 * Serves the page and the HTTP API for a session that keeps a journal. Until it is closed, edits to our engine's app
 * are also loaded as they are saved. Close it after the session, so that an open page is handed the end of the run.
 */
export async function startInspector(session: AnySession, port: number): Promise<Inspector> {
  const tracer = await session.tracer();
  const app = session instanceof TestEngine ? new EditedApp(session, tracer.viewer) : undefined;
  const inspected = new Inspected(session, tracer, app);
  const page = new PageRoutes(tracer);
  const server = await startServer(port, (api) => {
    for (const add of [addLookingRoutes, addJournalRoutes, addControlRoutes]) add(api, inspected);
    page.addTo(api);
    if (!(session instanceof GameSession)) return addHostRoutes(api, session as HostSession);
    addGameRoutes(api, session);
    // The engine's routes have a scope of their own, so that their hook leaves the other routes alone.
    api.register(async (scope) => (app ? addEngineRoutes(scope, inspected, app) : refuseEngineRoutes(scope)));
  });
  app?.watch();
  return {
    address: server.address,
    async close() {
      app?.stopWatching();
      await page.handOverTrace();
      await server.close();
    },
  };
}
