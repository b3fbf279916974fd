import { type Progress, takeSnapshot } from "../../client/capture/snapshot.ts";
import { ClientError } from "../../client/errors.ts";
import type { RobotClient } from "../../client/robot/robot-client.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { MalformedAnswer } from "../../protocol/robot/read-answers.ts";
import { ask, type Interceptor, type Send } from "../chain/chain.ts";
import { requestsOf } from "../chain/robot-calls.ts";
import { RelayedGame } from "../relay/relayed-game.ts";
import type { CaptureFolder, CaptureReport } from "./capture-folder.ts";
import { Recorder } from "./recorder.ts";

/** Captures a game as it stands, into a new folder. The game is only read. */
export async function captureStill(
  robot: RobotClient,
  folder: CaptureFolder,
  report: (progress: Progress) => void,
): Promise<CaptureReport> {
  await robot.ready();
  return folder.write({ ...(await takeSnapshot(robot, report)), runs: [] });
}

interface WatchOptions {
  /** The game's folder. */
  readonly gameDir: string;
  /** The folder that the client is given in its place. */
  readonly clientDir: string;
  readonly timeoutMs: number;
  onProblem(message: string): void;
}

/** From this exit status up, a command could not be run or was stopped, so nobody waits for what it set going. */
const FIRST_ABNORMAL_STATUS = 126;

/** Relays a client to a running game, and writes what is learnt into the folder. `runClient` gives its exit status. */
export async function captureWatching(
  folder: CaptureFolder,
  { gameDir, clientDir, timeoutMs, onProblem }: WatchOptions,
  runClient?: (game: RelayedGame) => Promise<number>,
): Promise<CaptureReport & { readonly status: number }> {
  let onward: Send | undefined;
  let failure: unknown;
  const intercept: Interceptor = (call, respond, next) => {
    onward = next;
    const answered = starting.then((recorder) => recorder.forward(call.text, requestsOf(call)));
    answered.then(
      (text) => respond({ text }),
      (error) => {
        failure ??= error;
        respond({ text: "" });
        void game.close();
      },
    );
  };
  const game = new RelayedGame({
    target: { dir: gameDir },
    dir: clientDir,
    dialect: "spec",
    timeoutMs,
    onProblem,
    interceptors: [intercept],
  });
  const exchange = async (text: string) =>
    onward ? (await ask(onward, { text, via: "library" })).text : game.look(text);
  const starting = game.start().then(() => Recorder.start(exchange, folder.readRecording()));
  try {
    const recorder = await starting;
    const status = await runClient?.(game);
    await recorder.finish(status !== undefined && status < FIRST_ABNORMAL_STATUS);
    if (failure) throw failure;
    const hasExited = recorder.recording.runs.at(-1)?.at(-1)?.changes.exit === true;
    if (hasExited) onProblem("the game is taken to have exited because of the last thing that was done in it");
    return { ...folder.write(recorder.recording), status: status || Number(game.failures.length > 0 && !hasExited) };
  } catch (cause) {
    if (cause instanceof SetupError) cause.message = cause.message.replace("--target-timeout", "--timeout");
    const isTheGames = cause instanceof ClientError || cause instanceof MalformedAnswer;
    throw isTheGames ? new SetupError(`cannot read the game: ${cause.message}`, { cause }) : cause;
  } finally {
    await game.close();
  }
}
