import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GRID_LSS, GRID_TEMPLATE, type Grid, textFor } from "./grid.ts";
import { type Figures, ROUNDS } from "./measures.ts";
import { residentMegabytes } from "./processes.ts";
import { appOf, assertFullScreenPng, batch, type Files, PreviewSubject, RobotSubject, request } from "./subjects.ts";
import { median, timeRounds } from "./timing.ts";

export function gridRequests(grid: Grid): string[] {
  return [
    request("load", "Grid", GRID_TEMPLATE, GRID_LSS),
    request("model", "Grid", { groups: grid.groups }),
    "show Grid",
    "frame 0",
  ];
}

/** The grid with every cell named. A click on the first counts, and shows the count. */
export function gridApp(grid: Grid): Files {
  const cell = (text: string, index: number): string =>
    index === 0
      ? '<button id="Cell0" class="cell" on-click="set clicks = clicks + 1">Clicks {clicks}</button>'
      : `<p id="Cell${index}" class="cell">${text}</p>`;
  return appOf(grid.markup("row", cell), GRID_LSS, { clicks: 0 });
}

export const CLICKING = batch([
  ["mouse.click", "X: 10", "Y: 10"],
  ["ui.element", "NAME: Cell0"],
]);

export async function measureOurs(grid: Grid): Promise<Figures> {
  return { ...(await measureHost(grid)), ...(await measureEngine(grid)) };
}

async function measureHost(grid: Grid): Promise<Pick<Figures, "start" | "memory" | "oneText" | "everyText">> {
  // A rectangle and a text for each cell, the root's rectangle, and three lines around them.
  const lineCount = 2 * grid.cellCount + 4;
  const opening = gridRequests(grid);
  const starts: number[] = [];
  const memories: number[] = [];
  for (let count = 0; count < ROUNDS.start; count++) {
    const began = performance.now();
    const fresh = new PreviewSubject();
    assert.equal((await fresh.send(opening)).length, lineCount);
    starts.push(performance.now() - began);
    memories.push(residentMegabytes(fresh.pid));
    await fresh.close();
  }
  const host = new PreviewSubject();
  await host.send(opening);
  const change = (count: number): Promise<number> =>
    timeRounds(ROUNDS.quick, (round) => {
      const lines = [request("model", "Grid", { groups: grid.changed(round, count) }), "frame"];
      return async () => {
        const reply = await host.send(lines);
        assert.ok(reply.length === lineCount && reply[3]?.endsWith(`"${textFor(round, 0)}"`));
      };
    });
  const figures = {
    start: median(starts),
    memory: median(memories),
    oneText: await change(1),
    everyText: await change(grid.cellCount),
  };
  await host.close();
  return figures;
}

async function measureEngine(grid: Grid): Promise<Pick<Figures, "click" | "screenshot">> {
  const game = await RobotSubject.start(gridApp(grid));
  const click = await timeRounds(ROUNDS.quick, (round) => async () => {
    assert.ok((await game.send(CLICKING)).includes(`caption: Clicks ${round + 1}\n`));
  });
  let before = Buffer.alloc(0);
  const screenshot = await timeRounds(ROUNDS.picture, (round) => async () => {
    await game.send(batch([["cmd", `TEXT: Cell1.caption=${textFor(round, 1)}`], ["screenshot"]]));
    const png = readFileSync(join(game.folder, "screenshot.png"));
    assertFullScreenPng(png);
    assert.ok(!png.equals(before), "the picture did not change");
    before = png;
  });
  await game.close();
  return { click, screenshot };
}
