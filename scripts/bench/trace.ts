import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { GameFiles } from "../../client/robot/game-files.ts";
import { ProcessTree } from "../../platform/process-tree.ts";
import { findChromium } from "../find-chromium.ts";
import { Grid } from "./grid.ts";
import { CLICKING, gridApp, gridRequests } from "./ours.ts";
import { batch, library, PreviewSubject, removeFolder, request, scratchFolder, UNDERSTUDY } from "./subjects.ts";
import { figure, startTable } from "./table.ts";
import { median } from "./timing.ts";

const ROUNDS = 3;

/** A whole run, from its start until its trace, if it has one, is on the disk. */
type Run = (trace: string | undefined) => Promise<void>;

/** Every second request is a click that changes a caption, and the others read that caption. */
function demoBatches(requests: number): string[] {
  const pair = [batch([["mouse.click", "X: 512", "Y: 336"]]), batch([["ui.element", "NAME: Clicks"]])];
  return Array.from({ length: requests / 2 }, () => pair).flat();
}

function inLibrary(batches: readonly string[], app?: string): Run {
  return async (trace) => {
    const game = await (await library()).createEngine({ app, trace, virtual: true });
    for (const text of batches) assert.match(await game.send(text), /STATUS: OK/);
    await game.dispose();
  };
}

function throughFiles(batches: readonly string[], dir: string): Run {
  return async (trace) => {
    const flags = ["--dir", dir, "--clock", "fast", "--virtual", ...(trace ? ["--trace", trace] : [])];
    const engine = new ProcessTree([...UNDERSTUDY, "robot", ...flags]);
    const files = new GameFiles(dir);
    for (const text of batches) assert.match(await files.exchange(text, { timeoutMs: 60_000 }), /STATUS: OK/);
    files.close();
    engine.child.kill();
    await engine.ended;
  };
}

function overStdio(elements: number, frames: number): Run {
  const grid = new Grid(elements);
  return async (trace) => {
    const host = new PreviewSubject(trace ? ["--trace", trace] : []);
    await host.send(gridRequests(grid));
    for (let at = 0; at < frames; at++)
      await host.send([request("model", "Grid", { groups: grid.changed(at, 1) }), "frame"]);
    await host.close();
  };
}

async function timeRun(work: () => Promise<void>): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return median(times);
}

/** A trace counts as open once it shows a picture, a tree and a journal. */
function timeOpening(browser: Browser, trace: string): Promise<number> {
  return timeRun(async () => {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(trace).href);
    for (const part of ["canvas[width]", "[role=treeitem]", "[role=option]"]) await page.waitForSelector(part);
    await page.close();
  });
}

export async function measureTraces(): Promise<void> {
  const folder = scratchFolder({});
  const grids = [1000, 10_000].map((size) => ({ size, app: scratchFolder(gridApp(new Grid(size))) }));
  const runs: (readonly [string, Run])[] = [
    ["files: 1,000 requests on the demo", throughFiles(demoBatches(1000), folder)],
    ...[10, 1000, 10_000].map(
      (count) =>
        [`library: ${count.toLocaleString("en")} requests on the demo`, inLibrary(demoBatches(count))] as const,
    ),
    ...grids.map(
      ({ size, app }) =>
        [
          `library: 100 clicks among ${size.toLocaleString("en")} elements`,
          inLibrary(Array(100).fill(CLICKING), app),
        ] as const,
    ),
    ["stdio: 100 changed frames of 1,000 elements", overStdio(1000, 100)],
  ];
  const executablePath = findChromium();
  // The driver is large, and loading it any sooner would slow every spawn in the other parts of the benchmark.
  const { chromium } = await import("playwright-core");
  const browser = executablePath ? await chromium.launch({ executablePath }) : undefined;
  const printRow = startTable("Traces", ["Run", "ms", "ms with a trace", "Ratio", "MB", "ms to open"]);
  const trace = join(folder, "trace.html");
  try {
    for (const [label, run] of runs) {
      const [plain, traced] = [await timeRun(() => run(undefined)), await timeRun(() => run(trace))];
      const opening = browser && (await timeOpening(browser, trace));
      printRow([label, ...[plain, traced, traced / plain, statSync(trace).size / 1e6, opening].map(figure)]);
    }
  } finally {
    await browser?.close();
    for (const each of [folder, ...grids.map(({ app }) => app)]) removeFolder(each);
  }
}
