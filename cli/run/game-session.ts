import { TestEngine } from "../../kit/library/create-engine.ts";
import type { GameSession } from "../../kit/session/game-session.ts";
import type { SessionOptions } from "../../kit/session/session.ts";
import type { EngineFlags } from "../engine-options.ts";
import { instrumentOptions, targetTimeoutMs } from "./run-session.ts";

/** The session that `robot` and `exec` run: our engine, or a relay to another. */
export async function gameSession(
  flags: EngineFlags & { readonly app?: string | undefined },
  dir: string,
  overrides: SessionOptions = {},
): Promise<GameSession> {
  const { dialect, clock, extensions, virtual, target: command, targetDir } = flags;
  const app = flags.app || undefined;
  const served = { dir, dialect, startedAt: performance.timeOrigin, ...instrumentOptions(flags), ...overrides };
  const target = targetDir ? { dir: targetDir } : command && { command, app };
  if (!target) return new TestEngine({ ...served, app, clock, extensions, virtual });
  const { RelayedGame } = await import("../../kit/relay/relayed-game.ts");
  return new RelayedGame({ ...served, target, timeoutMs: targetTimeoutMs(flags) });
}
