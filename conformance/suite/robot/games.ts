import { utimesSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { MAX_TIMER_MS } from "../../../client/errors.ts";
import { GameFiles } from "../../../client/robot/game-files.ts";
import { awaitScenes, startGameProcess } from "../../../kit/endpoints/game-process.ts";
import { type CreateEngineOptions, createEngine } from "../../../kit/library/create-engine.ts";
import { describeFailure } from "../../../platform/disk.ts";
import { isFolder } from "../../../platform/find-file.ts";
import { packagePath } from "../../../platform/package-path.ts";
import type { CommandLine } from "../../../platform/process-tree.ts";
import { SetupError } from "../../../platform/setup-error.ts";
import { makeTemporaryFolder } from "../../../platform/temporary-folder.ts";
import { commandNamed } from "../../../protocol/robot/commands.ts";
import type { Target, TargetFlags } from "../case.ts";
import { checkPlugins, inFrontOf, mismatchOfFailures, pluginFailures } from "../plugins.ts";
import { type GameUnderTest, gameTarget, type WithGame } from "./play-script.ts";
import { isBatch, leavesFilesBehind, type RobotScript, textOf } from "./script.ts";

export const conformanceApp = (): string => packagePath("conformance", "app");

/** A file with too few answers may be half-written; one that has stayed so for this long is all there will be. */
const SETTLED_MS = 200;

const PROBE = "ID: ready\nCMD: windows\n===\n";

interface LaunchedGame {
  /** Settles with what became of it. */
  readonly ended: Promise<string>;
  stderrTail?(): string;
  failures?(): string[];
  stop(): void;
}

/** The game that the options name: one that is running, one that a command starts, or ours. */
export async function gameToJudge(options: TargetFlags): Promise<Target<RobotScript>> {
  const { dir, target, dialect, timeout, disturb, plugins } = options;
  if (dir !== undefined) return runningGame(dir, timeout * 1000, disturb);
  const app = resolve(options.app ?? conformanceApp());
  await checkPlugins(options);
  if (target === undefined) return gameTarget(ourGame({ dialect, app, plugins }));
  return gameTarget(gameFromCommand(inFrontOf("robot", target, options), app));
}

/** Our engine on the fast clock, in this process, but reached through the two files like any other. */
export function ourGame(options: CreateEngineOptions): WithGame {
  return freshGame(async (dir) => {
    const game = await createEngine({ ...options, dir, clock: "fast" });
    return {
      ended: game.finished.then(() => "the game exited"),
      failures: () => pluginFailures(game),
      stop: () => void game.close(),
    };
  });
}

/** A game that is started afresh for each case, in a folder of its own. */
function freshGame(launch: (folder: string) => Promise<LaunchedGame>): WithGame {
  return async (script, play) => {
    const { path: folder, remove } = makeTemporaryFolder((problem) => process.emitWarning(problem));
    const files = new GameFiles(folder);
    const over = new AbortController();
    let game: LaunchedGame | undefined;
    try {
      leaveFilesBehind(script, folder);
      game = await launch(folder);
      void game.ended.then((fate) => over.abort(new Error(fate)));
      const ready = () => awaitScenes(files, over.signal, script.needsApp ? "CMD: ui.element\nNAME: Menu" : undefined);
      const stderrTail = () => game?.stderrTail?.() ?? "";
      const mismatch = await play({ ...throughFiles(files, over.signal), ready, stderrTail });
      return mismatch ?? mismatchOfFailures(game.failures?.());
    } finally {
      game?.stop();
      await game?.ended;
      files.close();
      remove();
    }
  };
}

function gameFromCommand(command: CommandLine, app: string): WithGame {
  return freshGame(async (folder) => {
    const game = startGameProcess(command, folder, app);
    return {
      ended: game.ended.then(({ description }) => game.withStderr(`the game ${description}`)),
      stderrTail: () => game.stderrTail,
      stop: () => game.stop(),
    };
  });
}

/** A game that is already running in `folder`. */
async function runningGame(folder: string, timeoutMs: number, disturb = false): Promise<Target<RobotScript>> {
  if (!isFolder(folder)) throw new SetupError(`${folder} is not a folder`);
  const probe = new GameFiles(folder);
  await probe
    .exchange(PROBE, { timeoutMs })
    .catch((cause) => Promise.reject(new SetupError(describeFailure(cause), { cause })))
    .finally(() => probe.close());

  return {
    isShared: true,
    skips({ script }) {
      if (script.needsApp) return "it needs a fresh copy of the conformance app";
      if (leavesFilesBehind(script)) return "it is about how a game starts";
      if (script.disturbs !== undefined) return `it would disturb the game: ${script.disturbs}`;
      const command = disturb ? undefined : script.commands.find(mayDisturb);
      return command && `it would disturb the game: it sends ${command}, which only --disturb allows`;
    },
    ...gameTarget(sharedGame(folder, timeoutMs)),
  };
}

/** Takes a turn at a folder that other clients may use too, and deletes none of their files. */
function sharedGame(folder: string, timeoutMs: number): WithGame {
  return async (script, play) => {
    const files = new GameFiles(folder);
    const over = new AbortController();
    const game = { ...throughFiles(files, over.signal), ready: async () => {} };
    try {
      // The probe waits for another client's exchange to end, and leaves no answer file behind.
      await files.exchange(PROBE, { timeoutMs });
      return await files.withTurn({ timeoutMs }, () => play(game).finally(() => files.withdraw()));
    } catch (error) {
      const line = script.steps[0]?.line ?? 1;
      return { line, request: PROBE.trimEnd(), expected: "a turn at the two files", got: [describeFailure(error)] };
    } finally {
      over.abort();
      files.close();
    }
  };
}

/** A game's own command could do anything, and a screenshot could replace one of the user's files. */
function mayDisturb(command: string): boolean {
  return commandNamed(command)?.effect !== "reads" || command === "screenshot";
}

function throughFiles(files: GameFiles, signal: AbortSignal): Omit<GameUnderTest, "ready"> {
  return {
    folder: files.folder,
    post: (batch) => files.post(batch),
    receive(answers) {
      let firstSeenAt: number | undefined;
      const isComplete = (text: string): boolean => {
        firstSeenAt ??= performance.now();
        return text.split(/^===\r?$/m).length > answers || performance.now() - firstSeenAt > SETTLED_MS;
      };
      return files.receive({ timeoutMs: MAX_TIMER_MS, signal, isComplete });
    },
  };
}

function leaveFilesBehind({ steps }: RobotScript, folder: string): void {
  for (const step of steps.filter(isBatch)) {
    if (!step.leftBehind) continue;
    const path = join(folder, step.leftBehind.name);
    const writtenAt = new Date(Date.now() - step.leftBehind.ageMs);
    writeFileSync(path, textOf(step, new Map()));
    utimesSync(path, writtenAt, writtenAt);
  }
}
