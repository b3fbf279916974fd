import { expect, it } from "vitest";
import { startGame } from "../client/game.ts";
import { scratchFolder } from "../support/bins.ts";
import { runCommand } from "../support/command.ts";

async function asker(options) {
  const { dir } = await startGame(options);
  return (...args) => runCommand("ask", "--dir", dir, ...args);
}

it("prints an answer's body, or OK for an empty one", async () => {
  const ask = await asker({ dialect: "engine" });
  expect((await ask("ui.element", "name=OkButton")).stdout).toMatch(
    /^name: OkButton\n.*globalRect: 440,318,584,354\n/s,
  );
  expect(await ask("cmd", "TEXT=Title.caption=a=b")).toEqual({ stdout: "OK\n", stderr: "", status: 0 });
  expect((await ask("ui.tree")).stdout).toContain('caption="a=b"');
});

it("exits 1 on an error answer", async () => {
  const ask = await asker();
  expect(await ask("nope")).toEqual({ stdout: "", stderr: "ERROR: unknown command: nope\n", status: 1 });
  const { stdout, status } = await ask("--json", "nope");
  expect([JSON.parse(stdout), status]).toEqual([{ status: "ERROR", message: "unknown command: nope" }, 1]);
});

it("prints typed JSON for a built-in command, and the fields of a game's own", async () => {
  const script = (game) => {
    game.registerCommand("bag", () => "gold: 3\nITEM: rope\n  uses: 2\nITEM: lamp\n");
    game.registerCommand("poem", () => "title: Ode\nno field here\n");
  };
  const ask = await asker({ script });
  const json = async (...args) => JSON.parse((await ask("--json", ...args)).stdout);
  expect((await json("UI.Element", "NAME=TMainScene")).result).toMatchObject({ size: { width: 1024 }, parent: null });
  expect(await json("bag")).toEqual({
    status: "OK",
    result: { gold: "3", ITEM: [{ value: "rope", uses: "2" }, "lamp"] },
  });
  expect(await json("poem")).toEqual({ status: "OK", body: ["title: Ode", "no field here"] });
});

it.each([
  [["fps", "--timeout", "20"], "nothing took"],
  [["fps", "--timeout", "soon"], "whole number of milliseconds"],
  [["fps", "N"], 'write a parameter as KEY=VALUE, not "N"'],
  [["fps", "n=1", "N=2"], "N is given twice"],
  [["fps", "CMD=signal"], '"CMD" cannot be the name of a parameter'],
  [["cmd", "TEXT=a\n---"], "TEXT cannot hold a line break"],
])("exits 2 for %j", async (args, message) => {
  const { status, stderr } = await runCommand("ask", "--dir", scratchFolder(), ...args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
