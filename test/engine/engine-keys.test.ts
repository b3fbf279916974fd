import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { launchEngine } from "../../engine/node/launch.ts";
import { scratchFolder } from "../support/bins.ts";
import { answersIn, batchText, fakeGame } from "../support/engine.ts";

async function demoIn(dir) {
  const problems = [];
  const onProblem = ({ message }) => problems.push(message);
  const { engine, stop } = await launchEngine({ dir, clock: "manual", virtual: true, onProblem });
  onTestFinished(stop);
  return { problems, stop, ask: (...requests) => answersIn(engine.send(batchText(...requests))).at(-1) };
}

it("saves a picture for F12 and PrintScreen, never over an earlier one", async () => {
  const dir = scratchFolder();
  const first = await demoIn(dir);
  first.ask("key.tap KEY=F11");
  expect(readdirSync(dir)).toEqual([]);
  first.ask("key.tap KEY=F12", "screenshot");
  first.stop();
  (await demoIn(dir)).ask("key.tap KEY=PrintScreen");
  expect(readdirSync(join(dir, "Screenshots"))).toEqual(["0001.png", "0002.png"]);
  expect(readFileSync(join(dir, "Screenshots/0001.png")).equals(readFileSync(join(dir, "screenshot.png")))).toBe(true);
});

it("says why the picture could not be saved, and goes on", async () => {
  const dir = scratchFolder();
  writeFileSync(join(dir, "Screenshots"), "");
  const { ask, problems } = await demoIn(dir);
  expect(ask("key.tap KEY=F12").state).toBe("done");
  expect(problems).toEqual([expect.stringMatching(/^F12: cannot make the folder Screenshots: /)]);
});

it("fills a 1920x1080 display on Alt+Enter, and goes back on the next", () => {
  const game = fakeGame("", { window: { x: 30, y: 40 } });
  game.tap("alt+Enter", "Enter", "ctrl+Enter");
  expect(game.ask("windows")).toMatchObject({ clientWidth: "1920", clientHeight: "1080" });
  game.tap("alt+shift+Enter");
  expect(game.ask("windows")).toMatchObject({ clientWidth: "640", clientHeight: "480" });
  expect(game.ask("window.resize W=640 H=480")).toMatchObject({ x: "30", y: "40" });
});
