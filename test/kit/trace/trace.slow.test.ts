import { statSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { createHost } from "../../../index.ts";
import { batchOf, readTrace, tracedGame, traceIn, tracePath } from "./support.ts";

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

it("a trace keeps the first 20,000 elements of a huge screen, and says how many more there were", async () => {
  const trace = tracePath();
  const host = await createHost({ trace });
  await host.client.load("A", { xml: '<div><each in="{range(20003)}"><div/></each></div>' });
  await host.client.show("A");
  await host.client.frame(0);
  await host.dispose();
  const { requests, after } = await readTrace(traceIn(trace));
  const [{ elements }] = await after(requests.at(-1));
  expect([elements.length, elements.at(-1).row.type]).toEqual([20_001, "5 more elements were not recorded"]);
});
