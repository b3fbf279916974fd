import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { startGame } from "../../client/game.ts";
import { scratchFolder, UNDERSTUDY } from "../../support/bins.ts";

async function understudy(...args) {
  const child = spawn(process.execPath, [UNDERSTUDY, ...args], { stdio: ["ignore", "ignore", "pipe"] });
  const [[status], stderr] = await Promise.all([once(child, "close"), child.stderr.toArray()]);
  return { status, stderr: stderr.join("") };
}

const drive = (...step) => ["--", process.execPath, UNDERSTUDY, "drive", ...step];

it("captures a command through the bins, from a game on the real clock that writes CRLF in pieces", async () => {
  const { dir } = await startGame({ dialect: "engine", clock: "real", faults: ["crlf", "half-written"] });
  const out = join(scratchFolder(), "fake");
  expect(await understudy("capture", "--dir", dir, out, ...drive("click", "Quit"))).toEqual({ status: 0, stderr: "" });
  expect(JSON.parse(readFileSync(join(out, "reactions.json"), "utf8")).reactions).toEqual([
    { on: { click: "QuitButton" }, do: [{ showScene: "ConfirmQuit" }] },
  ]);
  const offline = ["exec", "--app", out, "--clock", "fast", "--lint", "fail"];
  expect(await understudy(...offline, ...drive("click", "Quit"))).toEqual({ status: 0, stderr: "" });
  expect(await understudy(...offline, ...drive("click", "Ready"))).toEqual({
    status: 1,
    stderr: expect.stringContaining('"click OkButton" was never seen'),
  });
});

it("gives the command's exit status, also when the command ends the game", async () => {
  const { dir } = await startGame();
  const capture = (...command) =>
    understudy("capture", "--dir", dir, join(scratchFolder(), "fake"), "--", process.execPath, ...command);
  expect((await capture("-e", "process.exit(3)")).status).toBe(3);
  expect(await capture(UNDERSTUDY, "ask", "signal", "EVENT=Engine\\Cmd\\Exit")).toEqual({ status: 0, stderr: "" });
});
