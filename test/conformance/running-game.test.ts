import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { createEngine } from "../../index.ts";
import { scratchFolder } from "../support/bins.ts";
import { folderWith } from "../support/command.ts";
import { conformance } from "./support/cli.ts";

const OTHER_APP = {
  "app.json": '{ "windows": [{ "scenes": [{ "name": "Other" }] }] }',
  "Other.xml": '<div><button id="Only">Only</button></div>',
};

it("judges a running game without touching its input, its window or its folder", async () => {
  const dir = scratchFolder();
  const game = await createEngine({ app: folderWith(OTHER_APP), dir, clock: "fast" });
  onTestFinished(() => game.dispose());
  const state = () => game.engine.send("ID: 1\nCMD: input.state\n---\nID: 2\nCMD: windows\n===\n");
  const before = state();

  const { status, stdout, closing } = await conformance("robot", "--dir", dir);
  expect([status, closing]).toEqual([0, expect.stringMatching(/^\d\d passed, 0 failed, \d+ skipped$/)]);
  expect(stdout).toContain("skip any-game/mouse/buttons: it would disturb the game: it takes over the mouse");
  expect(stdout).toContain("skip app/ui/hittest: it needs a fresh copy of the conformance app");
  expect(state()).toBe(before);
  expect(readdirSync(dir)).toEqual(["game.log"]);

  expect(await conformance("robot", "--dir", dir, "app")).toMatchObject({ status: 2 });
});

it("infers from its commands that a case would disturb a running game, unless it is told to go on", async () => {
  const dir = scratchFolder();
  const game = await createEngine({ app: folderWith(OTHER_APP), dir, clock: "fast" });
  onTestFinished(() => game.dispose());
  const cases = folderWith({
    "reads.txt": "> FPS\n+ ui.tree",
    "clicks.txt": "> input.mode MODE=virtual\n+ mouse.click X=1 Y=1",
    "verbatim.txt": "| ID: 1\n| cmd : Signal\n| EVENT: A\n| ===\n@ 1",
    "custom.txt": "> game.wipe\n<= ERROR",
    "saves.txt": "> screenshot FILE=mine.png",
    "captured.txt": "> input.state\n< mode: {fps:word}\n> {fps}\n<= ERROR",
  });
  const { stdout, closing } = await conformance("robot", "--dir", dir, cases);
  expect(closing).toBe("1 passed, 0 failed, 5 skipped");
  expect(stdout).toContain("clicks: it would disturb the game: it sends input.mode");
  expect(game.engine.send("ID: 1\nCMD: input.state\n===\n")).toContain("mode: physical");
  expect((await conformance("robot", "--dir", dir, "--disturb", cases)).closing).toBe("6 passed, 0 failed");
});

it("says so when no game is running there", async () => {
  const dir = scratchFolder();
  expect(await conformance("robot", "--dir", dir, "--timeout", "0.1")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Is the game running in that folder"),
  });
  expect(readdirSync(dir)).toEqual([]);
  expect((await conformance("robot", "--dir", join(dir, "none"))).stderr).toContain("is not a folder");
});

it.each(["spec", "engine"])("has any-game cases that hold on another app in the %s dialect", async (dialect) => {
  const run = await conformance(
    "robot",
    "any-game",
    "-q",
    "-j",
    "8",
    "--dialect",
    dialect,
    "--app",
    folderWith(OTHER_APP),
  );
  expect(run.stdout).toMatch(/^\d+ passed, 0 failed\n$/);
});
