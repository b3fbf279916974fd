import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { transcriptFormat } from "../../../conformance/suite/preview/transcript.ts";
import { conformanceApp, ourGame } from "../../../conformance/suite/robot/games.ts";
import { gameTarget } from "../../../conformance/suite/robot/play-script.ts";
import { robotScriptFormat } from "../../../conformance/suite/robot/read-script.ts";
import { createEngine, createHost } from "../../../index.ts";
import { DIALECT_NAMES } from "../../../protocol/dialect-table.ts";
import { builtInCases } from "../../conformance/support/suites.ts";
import { scratchFolder } from "../../support/bins.ts";

/** The second handler takes several turns of its own, and hands on copies, so nothing rests on its being trivial. */
function passesAllOn(use) {
  use.command("*", (request, next) => next(request));
  use.command("*", async (request, next) => ({ ...(await next({ ...(await request) })) }));
  use.request("*", async (request, next) => structuredClone(await next(request.line)));
}

/** Plays a case through the two files, and gives the batches that it sent. */
async function batchesOf(testCase, dialect) {
  const batches = [];
  const withGame = ourGame({ dialect, app: conformanceApp(), plugins: [passesAllOn] });
  const recording = (game) => ({ ...game, post: (batch) => batches.push(batch) && game.post(batch) });
  const target = gameTarget((script, play) => withGame(script, (game) => play(recording(game))));
  expect(await target.play(testCase, AbortSignal.timeout(30_000))).toBeUndefined();
  return batches.filter((batch) => /^\s*===\s*$/m.test(batch));
}

/** Every answer and picture, and the journal, which has each event's frame. The manual clock knows no pauses. */
async function replay(batches, options) {
  const dir = scratchFolder();
  const quietly = { journal: true, onProblem() {} };
  const game = await createEngine({ ...options, ...quietly, dir, app: conformanceApp(), clock: "manual" });
  const [answers, pictures] = [[], []];
  for (const batch of batches) {
    if (game.hasEnded) break;
    answers.push(game.send(batch));
    // This command waits for the next batch, which must overlap it.
    const text = batch.includes("app.gate") ? "" : await answers.at(-1);
    for (const [, file] of text.matchAll(/^file: (.+)$/gm)) pictures.push(readFileSync(join(dir, file), "base64"));
  }
  await Promise.all(answers);
  await game.dispose();
  return { answers: await Promise.all(answers), pictures, journal: game.journal.entries, timeMs: game.engine.nowMs };
}

describe.each(DIALECT_NAMES)("a plug-in that passes everything on, in %s", (dialect) => {
  for (const testCase of builtInCases(robotScriptFormat, dialect)) {
    it(`changes no byte and no frame of ${testCase.name}`, async () => {
      const batches = await batchesOf(testCase, dialect);
      expect(await replay(batches, { dialect, plugins: [passesAllOn] })).toEqual(await replay(batches, { dialect }));
    });
  }

  it("changes no byte of any ui-preview case", async () => {
    const requests = builtInCases(transcriptFormat, dialect)
      .flatMap(({ script }) => script.exchanges.map(({ request }) => request))
      .filter((request) => !/^\s*quit\b/.test(request));
    await using plain = await createHost({ dialect });
    await using wrapped = await createHost({ dialect, plugins: [passesAllOn] });
    for (const request of requests) expect(await wrapped.send(request), request).toBe(await plain.send(request));
  });
});
