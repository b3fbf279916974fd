import { type Inspector, startInspector } from "../../inspector/index.ts";
import type { AnySession } from "../../kit/session/session.ts";
import { say } from "./say.ts";

/** Port 0 is any free one. This module loads fastify, so `import()` it only once `--inspect` is given. */
export async function inspect(session: AnySession, port: number): Promise<Inspector> {
  const inspector = await startInspector(session, port);
  say(`the inspector is at ${inspector.address}`);
  return inspector;
}
