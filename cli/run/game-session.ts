import { TestEngine } from "../../kit/harness/create-engine.ts";
import type { EngineFlags } from "../commands/robot.ts";
import { instrumentOptions } from "./run-session.ts";

/** The session that `robot` and `exec` run. */
export function gameSession(flags: EngineFlags & { readonly app?: string | undefined }, dir: string): TestEngine {
  const { app, dialect, clock, extensions, virtual } = flags;
  const served = { dir, dialect, startedAt: performance.timeOrigin, ...instrumentOptions(flags) };
  return new TestEngine({ ...served, app: app || undefined, clock, extensions, virtual });
}
