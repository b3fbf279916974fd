import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { packagePath } from "../../platform/package-path.ts";
import { scratchFolder, understudy } from "../support/bins.ts";
import { batchText } from "../support/engine.ts";
import { appFolder, startGame, until } from "../support/engine-process.ts";

const posix = it.skipIf(process.platform === "win32");

it("runs the protocol's example on the demo, with default settings", async () => {
  const game = await startGame(["robot"]);
  expect(await game.batch("input.mode MODE=virtual", "ui.element NAME=OkButton")).toMatchObject([
    { mode: "virtual" },
    { globalRect: "440,318,584,354", parent: "Buttons" },
  ]);
  expect(await game.batch("mouse.click X=512 Y=336", "ui.element NAME=OkButton")).toMatchObject([
    { under: "OkButton", buttons: "none" },
    { focused: "true", underMouse: "true" },
  ]);
  expect(
    await game.batch("mouse.down X=105 Y=205", "mouse.move X=700 Y=500", "input.state", "input.reset"),
  ).toMatchObject([
    { underClass: "TUIScrollBar" },
    { underClass: "TUIScrollBar", position: "700,500" },
    { buttons: "left" },
    { buttons: "none", position: "outside" },
  ]);
  const typing = ["mouse.click X=300 Y=120", "key.type TEXT=Player 1", "key.tap KEY=S MODS=ctrl"];
  expect(await game.batch(...typing, "key.tap KEY=Up HOLD=2000", "input.mode MODE=physical")).toMatchObject([
    { focusClass: "TUIEditBox" },
    { STATUS: "OK" },
    { STATUS: "OK" },
    { keys: "none" },
    { mode: "physical" },
  ]);
  const [status, fps] = await game.batch("ui.element NAME=Status", "fps", "signal EVENT=Engine\\Cmd\\Exit");
  expect(status.caption).toBe("Saved Player 1");
  expect(Number(fps.frameNum)).toBeGreaterThan(30);
  expect(await game.exited).toBe(0);
  expect(readdirSync(game.dir)).toEqual(["game.log"]);
  expect(readFileSync(join(game.dir, "game.log"), "utf8")).toContain("All scenes loaded!");
  expect([game.output.stdout, game.output.stderr.split("\n").length]).toEqual(["", 2]);
});

posix.each(["spec", "engine"])("is driven by the shell example in the %s dialect", async (dialect) => {
  const { dir } = await startGame(["robot", "--clock", "fast", "--dialect", dialect]);
  const { status, stdout } = spawnSync("sh", [packagePath("examples/drive-demo.sh")], { cwd: dir, encoding: "utf8" });
  expect(stdout).toMatch(
    /^focus: NameEdit\ncaption: Saved Player 1\nspeed: ([6-9]|\d\d)\d\nfile: race.png\nkeys: none\n$/,
  );
  expect([status, existsSync(join(dir, "race.png"))]).toEqual([0, true]);
});

it("starts as a game does, and takes its options from the environment unless a flag wins", async () => {
  const app = appFolder({ "app.json": { windows: [{ width: 77 }] } });
  const env = {
    UNDERSTUDY_APP: app,
    UNDERSTUDY_CLOCK: "fast",
    UNDERSTUDY_DIALECT: "engine",
    UNDERSTUDY_EXTENSIONS: "0",
  };
  const game = await startGame(["-robot=Virtual", "--dialect", "spec"], { env });
  expect(await game.batch("window.move X=0 Y=0", "key.tap KEY=A HOLD=60000", "log")).toMatchObject([
    { windowWidth: "77" },
    { state: "done" },
    { MSG: "unknown command: log" },
  ]);
});

posix.each(["SIGINT", "SIGTERM"])(
  "shuts down on %s in mid-batch, although the script holds a timer",
  async (signal) => {
    const app = appFolder({
      "app.json": { windows: [{ scenes: [{ name: "Game", ui: false }] }], script: "game.mjs" },
      "game.mjs": `export default (game) => {
      setInterval(() => {}, 1000);
      game.scene("Game").handle({ onKeyDown: () => console.log("down"), onKeyUp: () => console.log("up") });
      game.onShutdown(() => console.log("bye"));
    };`,
    });
    const game = await startGame(["robot", app, "-ROBOT=VIRTUAL"]);
    game.put(batchText("key.tap KEY=A HOLD=60000"));
    await until(() => game.output.stdout);
    game.child.kill(signal);
    expect([await game.exited, game.output.stdout, existsSync(game.answer)]).toEqual([0, "down\nup\nbye\n", false]);
    expect(game.output.stderr).toContain("request 1 (key.tap) was still waiting");
  },
);

it("refuses a folder that another engine is using, but not one whose engine was killed", async () => {
  const first = await startGame(["robot", "--clock", "fast"]);
  const second = understudy(["robot", "--dir", first.dir]);
  expect([second.status, second.stderr]).toEqual([2, expect.stringContaining(`process ${first.child.pid}`)]);
  expect(await first.batch("fps")).toMatchObject([{ STATUS: "OK" }]);
  first.child.kill("SIGKILL");
  await first.exited;
  const third = await startGame(["robot", "--clock", "fast"], { dir: first.dir });
  expect(await third.batch("fps")).toMatchObject([{ STATUS: "OK" }]);
});

it.each([
  [["-ROBOT=yes"], "unknown option '-ROBOT=yes'"],
  [["--clock", "slow"], "Allowed choices are real, fast, manual"],
  [["no-app"], "app.json: no such file or directory"],
  [["--dir", "no-folder"], "no-folder: no such file or directory"],
])("exits with 2 for %j", (args, message) => {
  const { status, stderr } = understudy(["robot", ...args], { cwd: scratchFolder() });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

it("answers requests with huge names and values in a small heap", async () => {
  const env = { NODE_OPTIONS: "--max-old-space-size=128" };
  const game = await startGame(["robot", "--clock", "fast", "--dialect", "engine", "--virtual"], { env });
  const many = (text) => text.repeat(8_000_000 / text.length);
  for (const [lines, status] of [
    [`CMD: fps\n${many("aB")}: 1`, "OK"],
    [`CMD: fps\nN: ${many("1x")}`, "OK"],
    [`CMD: signal\nEVENT: Scenes\\${many("ab\\x")}`, "OK"],
    [`CMD: key.tap\nKEY: A\nMODS: ${many("alt+")}`, "ERROR"],
  ]) {
    expect(await game.send(`ID: 1\n${lines}\n===\n`)).toContain(`STATUS: ${status}`);
  }
});

it.runIf(process.platform === "linux")("starts where an engine was killed and never reaped", async () => {
  // The shell turns into a `sleep`, which does not wait for the child that it inherits.
  const parent = spawn("sh", ["-c", "sleep 0.1 & echo $!; exec sleep 30"]);
  onTestFinished(() => void parent.kill());
  const [pid] = await once(parent.stdout, "data");
  const dir = scratchFolder();
  writeFileSync(join(dir, "game.log"), `Understudy started as process ${Number(pid)}\n`);
  const game = await startGame(["robot", "--clock", "fast"], { dir });
  expect(game.output.stderr).toContain("All scenes loaded!");
});
