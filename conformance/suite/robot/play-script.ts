import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describeFailure, readText } from "../../../platform/disk.ts";
import { ANSWER_FILE, REQUEST_FILE } from "../../../protocol/robot/file-names.ts";
import { splitLines } from "../../../protocol/text.ts";
import type { Mismatch, Target } from "../case.ts";
import { quoting } from "../clip.ts";
import { unlessAborted } from "../time-limit.ts";
import type { Captures } from "./captures.ts";
import { matchAnswers, type UnmetCheck } from "./match-answers.ts";
import { type Batch, type FileCheck, isBatch, type RobotScript, textOf } from "./script.ts";

/** One game, for the length of a case. */
export interface GameUnderTest {
  /** The folder of the two files. */
  readonly folder: string;
  /** Waits until the game has loaded what the case needs. */
  ready(): Promise<void>;
  /** Hands over the text of a request file. */
  post(batch: string): void;
  /** The text of the next answer file, which should have this many answers. */
  receive(answers: number): Promise<string>;
  /** The end of the game's stderr, if the runner started its process. */
  stderrTail?(): string;
}

const LOOK_EVERY_MS = 10;

/** Provides a game for one case, has `play` use it, and then tidies up. */
export type WithGame = (
  script: RobotScript,
  play: (game: GameUnderTest) => Promise<Mismatch | undefined>,
) => Promise<Mismatch | undefined>;

export function gameTarget(withGame: WithGame): Target<RobotScript> {
  return { play: ({ script }, timeUp) => withGame(script, (game) => playScript(script, game, timeUp)) };
}

/** Plays a case's steps, up to the first that is not met. */
async function playScript(script: RobotScript, game: GameUnderTest, timeUp: AbortSignal) {
  const captures: Captures = new Map();
  let ready = false;
  let request = "";

  async function send(batch: Batch): Promise<UnmetCheck | undefined> {
    const text = textOf(batch, captures);
    request = text.replace(/\r?\n$/, "");
    // A probe would take the place of the files that were left behind for the game to find.
    if (!batch.leftBehind) {
      if (!ready) await unlessAborted(timeUp, game.ready());
      ready = true;
      game.post(text);
    }
    if (batch.answers.length === 0) return undefined;
    const answers = await unlessAborted(timeUp, game.receive(batch.answers.length));
    return matchAnswers(batch, answers, game.folder, { captures, looseFields: script.looseFields });
  }

  /** Sends a batch again for as long as a `<wait` line is what it lacks. When the time is up, the last answer is shown. */
  async function sendUntilMet(batch: Batch): Promise<UnmetCheck | undefined> {
    let unmet = await send(batch);
    while (unmet?.waits && !batch.leftBehind) {
      const last: UnmetCheck = { ...unmet, waits: false, expected: `within the case's time limit, ${unmet.expected}` };
      await sleep(LOOK_EVERY_MS);
      if (timeUp.aborted) return last;
      unmet = await send(batch).catch((error) => (error === timeUp.reason ? last : Promise.reject(error)));
    }
    return unmet;
  }

  for (const step of script.steps) {
    const mismatch = await (isBatch(step) ? sendUntilMet(step) : checkFiles(step, game.folder, timeUp)).catch(
      (error) => ({
        line: step.line,
        expected: isBatch(step) ? "an answer file" : "this step to come to an end",
        got: [...describeFailure(error).split("\n"), ...(error === timeUp.reason ? signsOfLife(game) : [])],
      }),
    );
    if (mismatch) return { line: mismatch.line, request, expected: mismatch.expected, got: mismatch.got };
  }
  return undefined;
}

/** What can be seen of a game that has not answered. */
function signsOfLife(game: GameUnderTest): string[] {
  const [requestFile, answerFile] = [join(game.folder, REQUEST_FILE), join(game.folder, ANSWER_FILE)];
  const unfinished = (): string[] => {
    try {
      return quoting("robot_out.txt holds no whole answer:", readText(answerFile));
    } catch (error) {
      return [describeFailure(error)];
    }
  };
  return [
    ...(existsSync(requestFile) ? [`Nothing took ${requestFile}. Does the game look for it there?`] : []),
    ...(existsSync(answerFile) ? unfinished() : []),
    ...quoting("Its stderr ended with:", game.stderrTail?.() ?? ""),
  ];
}

async function checkFiles(step: FileCheck, folder: string, timeUp: AbortSignal) {
  const { line } = step;
  if (step.kind === "quiet") {
    const answerFile = join(folder, ANSWER_FILE);
    await unlessAborted(timeUp, sleep(step.forMs, undefined, { ref: false }));
    if (!existsSync(answerFile)) return undefined;
    return { line, expected: `no robot_out.txt for ${step.forMs} ms`, got: splitLines(readText(answerFile)) };
  }
  const isThere = (): boolean => existsSync(join(folder, step.name));
  if (step.kind === "kept") {
    return isThere() ? undefined : { line, expected: `${step.name} to be left alone`, got: ["it was deleted"] };
  }
  while (isThere() && !timeUp.aborted) await sleep(LOOK_EVERY_MS);
  return isThere() ? { line, expected: `${step.name} to be deleted`, got: ["it is still there"] } : undefined;
}
