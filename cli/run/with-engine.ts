import { setTimeout as sleep } from "node:timers/promises";
import { createEngine, type TestEngine } from "../../kit/harness/create-engine.ts";
import type { EngineFlags } from "../commands/robot.ts";
import { conclude, instrumentOptions } from "./instruments.ts";

/** A timer that the app's script has left running must not keep a game that has exited alive. */
const EXIT_GRACE_MS = 100;
/** Nor must a script that never finishes loading. */
const LOADING_GRACE_MS = 1000;

interface Start {
  readonly ready: Promise<TestEngine>;
  /** Resolves when a client may begin: with `ready`, or before it under a fault that slows the start. */
  readonly open: Promise<unknown>;
}

/** Runs an engine for as long as `work` takes. The exit status is `work`'s, or if that is 0, lint's. */
export async function withEngine(
  flags: EngineFlags & { readonly app?: string | undefined; readonly dir: string },
  work: (start: Start) => Promise<number>,
): Promise<number> {
  const giveUp = new AbortController();
  let onSlowStart = (): void => {};
  const slowStart = new Promise<void>((resolve) => {
    onSlowStart = resolve;
  });
  const options = { ...flags, ...instrumentOptions(flags), startedAt: performance.timeOrigin };
  const created = createEngine({ ...options, onSlowStart, signal: giveUp.signal });
  const inspecting = created.then((game) => inspect(game, flags));
  const ready = inspecting.then(() => created);
  const open = Promise.race([ready, slowStart]);
  // `work` hears of a failure through whichever of the two it waits for.
  open.catch(() => {});

  let game: TestEngine | undefined;
  let status: number;
  try {
    status = await work({ ready, open });
  } finally {
    giveUp.abort();
    game = await unlessStuck(created);
    await (await unlessStuck(inspecting))?.close();
    await game?.dispose();
    setTimeout(() => process.exit(), EXIT_GRACE_MS).unref();
  }
  const verdict = game ? conclude(game, flags) : 0;
  return status || verdict;
}

async function inspect(game: TestEngine, flags: EngineFlags) {
  if (typeof flags.inspect !== "number") return undefined;
  const { inspectEngine } = await import("./inspect.ts");
  return inspectEngine(game, flags.inspect);
}

async function unlessStuck<Value>(starting: Promise<Value>): Promise<Value | undefined> {
  const settled = new AbortController();
  const patience = sleep(LOADING_GRACE_MS, undefined, { signal: settled.signal });
  return Promise.race([starting, patience])
    .catch(() => undefined)
    .finally(() => settled.abort());
}
