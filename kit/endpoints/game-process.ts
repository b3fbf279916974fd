import { setTimeout as sleep } from "node:timers/promises";
import { TimeoutError } from "../../client/errors.ts";
import type { GameFiles } from "../../client/robot/game-files.ts";
import { type CommandLine, ProcessTree } from "../../platform/process-tree.ts";
import { targetEnvironment } from "./target.ts";

/** A game behind a slow wrapper takes the first probe for a leftover and deletes it, so it is sent again. */
const PROBE_AGAIN_MS = 1500;
/** A game answers before it has built its scenes. One that never builds them is taken as it is after this long. */
const SCENES_WITHIN_MS = 3000;
const SCENES_POLL_MS = 50;

/** Starts any game by a command. It learns its folder and its app from the environment. */
export function startGameProcess(command: CommandLine, folder: string, app: string | undefined): ProcessTree {
  const env = {
    ...targetEnvironment(),
    ROBOT_DIR: folder,
    UNDERSTUDY_DIR: folder,
    ...(app && { UNDERSTUDY_APP: app }),
  };
  const game = new ProcessTree(command, { env });
  game.child.stdout.resume();
  return game;
}

/** Asks a starting game the question until it has the scenes to answer it. The signal's reason ends the wait. */
export async function awaitScenes(files: GameFiles, signal: AbortSignal, question = "CMD: scenes"): Promise<void> {
  let firstAnswerAt: number | undefined;
  for (let attempt = 1; ; attempt++) {
    const id = `ready-${attempt}`;
    const isComplete = (text: string): boolean => !/ready-\d/.test(text) || text.includes(id);
    try {
      signal.throwIfAborted();
      const options = { timeoutMs: PROBE_AGAIN_MS, signal, isComplete };
      const answer = await files.exchange(`ID: ${id}\n${question}\n===\n`, options);
      firstAnswerAt ??= performance.now();
      if (!answer.includes("STATUS: ERROR") || performance.now() - firstAnswerAt > SCENES_WITHIN_MS) return;
      await sleep(SCENES_POLL_MS);
    } catch (error) {
      if (!(error instanceof TimeoutError)) throw error;
    }
  }
}
