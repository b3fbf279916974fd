import { statSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { batchOf, tracedGame, traceIn } from "./support.ts";

const CLICK_OK = "mouse.click X=512 Y=336";

it("a trace of 1,000 requests is under 3 MB", async () => {
  const { game, path } = await tracedGame();
  for (let at = 0; at < 500; at++) await game.send(batchOf(CLICK_OK, `mouse.move X=512 Y=${300 + (at % 300)}`));
  await game.dispose();
  expect(statSync(path).size).toBeLessThan(3e6);
});

it("a trace is written while the run goes on, in case the process is killed", async () => {
  const { game, path } = await tracedGame();
  await game.send(batchOf(CLICK_OK));
  await vi.waitUntil(() => traceIn(path).summary.lastSeq === game.journal.lastSeq, { timeout: 10_000 });
});
