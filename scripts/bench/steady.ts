import { setTimeout as sleep } from "node:timers/promises";
import { GRID_LSS, GRID_TEMPLATE, Grid } from "./grid.ts";
import { gridApp, gridRequests } from "./ours.ts";
import { processorMs, residentMegabytes } from "./processes.ts";
import { PreviewSubject, RobotSubject, request } from "./subjects.ts";
import { figure, startTable } from "./table.ts";

const IDLE_MS = 10_000;
/** The garbage collector tidies up for a while after a start. */
const SETTLING_MS = 10_000;
const SAMPLES = 5;
const PIPELINED_ROUNDS = 100;

/** What a process costs when it is left running. */
export async function measureSteadyState(): Promise<void> {
  const headings = Array.from({ length: SAMPLES }, (_, index) => `${(100 * (index + 1)) / SAMPLES}%`);
  const printRow = startTable("Resident memory, MB, after each share of the work", [
    "Work, on 50 elements",
    ...headings,
  ]);
  const grid = new Grid(50);
  const frames = await memoryOver(grid, 100_000, (round) =>
    request("model", "Grid", { groups: grid.changed(round, grid.cellCount) }),
  );
  printRow(["100,000 frames of changing text", ...frames.map(figure)]);
  const loads = await memoryOver(grid, 10_000, (round) =>
    request("load", "Grid", `${GRID_TEMPLATE}<!-- ${round} -->`, `${GRID_LSS} .n${round} { gap: 1 }`),
  );
  printRow(["10,000 loads, each with a frame", ...loads.map(figure)]);

  const game = await RobotSubject.start(gridApp(new Grid(1000)), ["--clock", "real"]);
  await sleep(SETTLING_MS);
  const before = processorMs(game.pid);
  await sleep(IDLE_MS);
  console.log(
    `\nAn idle engine on the real clock, with 1,000 elements: ${figure((100 * (processorMs(game.pid) - before)) / IDLE_MS)}% of a core.`,
  );
  await game.close();
}

async function memoryOver(grid: Grid, rounds: number, change: (round: number) => string): Promise<number[]> {
  const host = new PreviewSubject();
  await host.send(gridRequests(grid));
  const samples: number[] = [];
  for (let done = 0; done < rounds; done += PIPELINED_ROUNDS) {
    await host.send(Array.from({ length: PIPELINED_ROUNDS }, (_, index) => [change(done + index), "frame"]).flat());
    if ((done + PIPELINED_ROUNDS) % (rounds / SAMPLES) === 0) samples.push(residentMegabytes(host.pid));
  }
  await host.close();
  return samples;
}
