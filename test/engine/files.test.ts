import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { createEngine } from "../../index.ts";
import { scratchFolder } from "../support/bins.ts";
import { answersIn, batchText } from "../support/engine.ts";
import { appFolder, filesIn, until } from "../support/engine-process.ts";
import { holdFile } from "../support/held-files.ts";

async function launch({ dir = scratchFolder(), ...options } = {}) {
  const problems = [];
  const onProblem = (message) => problems.push(message);
  const game = await createEngine({ dir, clock: "fast", virtual: true, onProblem, ...options });
  const stop = () => game.dispose();
  onTestFinished(stop);
  return { engine: game.engine, runner: game.runner, finished: game.finished, stop, ...filesIn(dir), problems };
}

describe("start-up", () => {
  it.each([
    ["spec", 100, true],
    ["spec", 1000, false],
    ["engine", 2000, true],
    ["engine", 4000, false],
  ])("in the %s dialect, keeps a request %i ms older than itself: %s", async (dialect, age, kept) => {
    const files = filesIn(scratchFolder());
    const startedAt = Date.now();
    writeFileSync(files.answer, "old");
    writeFileSync(files.request, batchText("fps"));
    utimesSync(files.request, new Date(), new Date(startedAt - age));
    await launch({ dir: files.dir, dialect, startedAt, clock: "manual" });
    expect([existsSync(files.request), existsSync(files.answer)]).toEqual([kept, false]);
  });

  it.each([
    [{ "app.json": { windows: [{ dpi: 0 }] } }, /app\.json: windows\[0\]\.dpi: found 0; expected/],
    [{ "app.json": { windows: [{ scenes: [{ name: "Menu" }] }] } }, /scene Menu needs the template Menu\.xml/],
    [{ "app.json": { windows: [{}], script: "gone.mjs" } }, /script: cannot run .*gone\.mjs: no such file/],
    [
      { "app.json": { windows: [{}], script: "a.mjs" }, "a.mjs": "export const a = 1" },
      /needs `export default function/,
    ],
  ])("names the mistake in %j", async (files, message) => {
    await expect(launch({ app: appFolder(files) })).rejects.toMatchObject({
      name: "SetupError",
      message: expect.stringMatching(message),
    });
  });

  it("refuses a folder whose game.log names a live process, until that has shut down", async () => {
    const dir = scratchFolder();
    const firstLine = `Understudy started as process ${process.ppid}\n`;
    writeFileSync(join(dir, "game.log"), firstLine);
    await expect(launch({ dir })).rejects.toThrow(`another engine (process ${process.ppid}) is running in ${dir}`);
    writeFileSync(join(dir, "game.log"), `${firstLine}Understudy has shut down\n`);
    expect(await (await launch({ dir })).batch("fps")).toMatchObject([{ STATUS: "OK" }]);
  });

  it("refuses a folder that an engine of this process is using, but not one that an earlier process with its id left", async () => {
    const dir = scratchFolder();
    writeFileSync(join(dir, "game.log"), `Understudy started as process ${process.pid}\n`);
    utimesSync(join(dir, "game.log"), 1, 1);
    await launch({ dir });
    await expect(launch({ dir })).rejects.toThrow(`another engine (process ${process.pid}) is running in ${dir}`);
  });

  // Permissions do not bind root, and Windows has none of this kind.
  it.skipIf(!process.getuid?.())("refuses a read-only folder", async () => {
    const dir = scratchFolder();
    chmodSync(dir, 0o555);
    await expect(launch({ dir })).rejects.toThrow(`cannot write in ${dir}: permission denied`);
  });

  it("loads the demo with no mistake in it, and lists its picture", async () => {
    const game = await launch();
    game.engine.window("Pit").open();
    const [resources] = await game.batch("resources", "screenshot");
    expect(resources.body).toContain(
      "TEX: car.png\n  glName: 3\n  width: 400\n  height: 200\n  realWidth: 400\n  realHeight: 200\n" +
        "  format: ipfARGB\n  hasFBO: false",
    );
    expect(resources.body).toMatch(/^TEX: defaultTex\n.*TEX: FrameBuffer\n.*width: 1024.*hasFBO: true/s);
    expect([game.problems, existsSync(join(game.dir, "screenshot.png"))]).toEqual([[], true]);
  });
});

describe("game.log", () => {
  const logIn = (dir, name = "game.log") => readFileSync(join(dir, name), "utf8");

  it("of a real game is moved aside, to a free name, also while it is held for a moment", async () => {
    const dir = scratchFolder();
    writeFileSync(join(dir, "game.log"), "crash");
    writeFileSync(join(dir, "game.log.1"), "older crash");
    holdFile(join(dir, "game.log"), 2);
    const { problems } = await launch({ dir });
    expect([logIn(dir, "game.log.1"), logIn(dir, "game.log.2")]).toEqual(["older crash", "crash"]);
    expect(problems).toEqual([expect.stringContaining("moved to game.log.2")]);
  });

  it("of a real game is put back if the start fails", async () => {
    const dir = scratchFolder();
    writeFileSync(join(dir, "game.log"), "crash");
    await expect(launch({ dir, script: () => Promise.reject(new Error("no")) })).rejects.toThrow("no");
    expect([readdirSync(dir), logIn(dir)]).toEqual([["game.log"], "crash"]);
  });

  it("is not written through a link to another file", async () => {
    const dir = scratchFolder();
    writeFileSync(join(dir, "notes.txt"), "notes");
    symlinkSync("notes.txt", join(dir, "game.log"));
    await launch({ dir });
    expect(logIn(dir, "notes.txt")).toBe("notes");
  });

  it("is still ours, and still keeps a second engine out, after it is deleted", async () => {
    const { dir } = await launch();
    rmSync(join(dir, "game.log"));
    await until(() => existsSync(join(dir, "game.log")));
    await expect(launch({ dir })).rejects.toThrow("another engine");
  });

  it("stops an engine whose place another has taken", async () => {
    const { dir, finished, problems } = await launch();
    const theirs = `Understudy started as process ${process.ppid}\n`;
    writeFileSync(join(dir, "game.log"), theirs);
    await finished;
    expect([logIn(dir), problems]).toEqual([theirs, [expect.stringContaining("has taken over")]]);
  });

  it("does not block the folder once its process id has been reused", async () => {
    const dir = scratchFolder();
    writeFileSync(join(dir, "game.log"), `Understudy started as process ${process.ppid}\n`);
    utimesSync(join(dir, "game.log"), 1, 1);
    expect(await (await launch({ dir })).batch("fps")).toMatchObject([{ STATUS: "OK" }]);
  });
});

describe("the clocks", () => {
  it("fast: gives the same bytes however the client dawdles while the game is at rest", async () => {
    const session = async (pauseMs) => {
      const game = await launch();
      let text = await game.send(batchText("mouse.click X=512 Y=382", "fps METRICS=yes N=20"));
      writeFileSync(game.request, "ID: 1\nCMD: f");
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
      text += await game.send(batchText("ui.hittest X=512 Y=382", "key.tap KEY=Up HOLD=60000", "car.state", "fps"));
      return text;
    };
    const [quick, slow] = await Promise.all([session(0), session(300)]);
    expect(slow).toBe(quick);
    expect(answersIn(quick).slice(2, 5)).toMatchObject([
      { chain: "Race > RaceSun" },
      { state: "done" },
      { speed: "300" },
    ]);
  });

  it("fast: lets real time pace a command that stays pending, so that a later batch can end it", async () => {
    let released = false;
    const script = (game) => {
      game.registerCommand("hold", () => (released ? "" : game.PENDING));
      game.registerCommand("release", () => {
        released = true;
      });
    };
    const game = await launch({ script });
    game.put(batchText("hold"));
    await until(() => game.engine.awaitsRealTime);
    expect((await game.send("ID: 2\nCMD: release\n===")).match(/ID: \d/g)).toEqual(["ID: 2", "ID: 1"]);
    expect(game.engine.nowMs).toBeLessThan(150_000);
  });

  it("manual: moves only when stepped", async () => {
    const { runner, engine } = await launch({ clock: "manual" });
    const answers = new Promise((resolve) => runner.send(batchText("fps"), resolve));
    expect(engine.frameNum).toBe(0);
    runner.step(2);
    expect(answersIn(await answers)).toMatchObject([{ frameNum: "1" }]);
  });

  it("real: can be paused, stepped and resumed, and ends with the game", async () => {
    const { runner, engine, finished } = await launch({ clock: "real" });
    runner.pause();
    await new Promise((resolve) => setTimeout(resolve, 50));
    runner.step();
    expect([engine.frameNum, runner.isPaused]).toEqual([2, true]);
    runner.resume();
    await until(() => engine.frameNum > 5);
    engine.window().close();
    await finished;
    expect(engine.hasEnded).toBe(true);
  });
});

describe("trouble with the folder", () => {
  it.each([
    ["over the limit of 64 MB", (path) => truncateSync(path, 65 * 1024 * 1024)],
    ["a folder", (path) => rmSync(path) ?? mkdirSync(path)],
  ])("refuses a robot_in.txt that is %s, and takes the next", async (reason, spoil) => {
    const game = await launch();
    writeFileSync(game.request, "");
    spoil(game.request);
    expect(answersIn(await game.take())).toMatchObject([{ ID: "", MSG: expect.stringContaining(`it is ${reason}`) }]);
    expect(await game.batch("fps")).toMatchObject([{ STATUS: "OK" }]);
  });

  it("answers a robot_in.txt that it cannot delete only once", async () => {
    const game = await launch();
    mkdirSync(join(game.request, "inside"), { recursive: true });
    await game.take();
    expect(game.engine.collect()).toBe(false);
    expect(game.problems).toContainEqual(expect.stringMatching(/^cannot delete .*robot_in\.txt/));
  });

  it("runs only what was added to a held robot_in.txt, and deletes it once it is let go", async () => {
    const game = await launch();
    const letGo = holdFile(game.request);
    for (const id of ["a", "b"]) {
      appendFileSync(game.request, `ID: ${id}\nCMD: windows\n===\n`);
      expect((await game.take()).match(/ID: \w/g)).toEqual([`ID: ${id}`]);
    }
    letGo();
    await until(() => !existsSync(game.request));
    expect(readdirSync(game.dir)).toEqual(["game.log"]);
  });

  it("lets a screenshot replace a picture, but no other kind of file", async () => {
    const game = await launch();
    for (const name of ["a.png", "app.json"]) writeFileSync(join(game.dir, name), "{}");
    expect(await game.batch("screenshot FILE=a.png", "screenshot FILE=app.json")).toMatchObject([
      { STATUS: "OK" },
      { MSG: expect.stringMatching(/^cannot write app.json: it exists and is not a PNG picture/) },
    ]);
  });

  it("keeps the answers while robot_out.txt cannot be written", async () => {
    const game = await launch();
    mkdirSync(game.answer);
    game.put(batchText("fps"));
    await until(() => game.problems.length > 0);
    rmdirSync(game.answer);
    expect(answersIn(await game.take())).toMatchObject([{ STATUS: "OK" }]);
    expect(game.problems).toEqual([expect.stringContaining("the answers are kept")]);
  });

  it("says that its folder is gone, and carries on when it is back", async () => {
    const game = await launch();
    rmSync(game.dir, { recursive: true });
    await until(() => game.problems.length > 0);
    mkdirSync(game.dir);
    expect(await game.batch("fps")).toMatchObject([{ STATUS: "OK" }]);
    expect(game.problems).toEqual([expect.stringContaining("is gone")]);
  });

  it("says why a screenshot or a file to run cannot be had", async () => {
    const game = await launch();
    expect(await game.batch("screenshot FILE=no/such.png", "cmd TEXT=run none.txt")).toMatchObject([
      { MSG: "cannot write no/such.png: no such file or directory" },
      { MSG: expect.stringContaining("none.txt: no such file or directory") },
    ]);
    expect(readFileSync(join(game.dir, "game.log"), "utf8")).toContain("run none.txt: cannot read");
  });

  it.skipIf(!existsSync("/dev/full"))("says so when the disk is full", async () => {
    const game = await launch();
    expect(await game.batch("screenshot FILE=/dev/full", "fps")).toMatchObject([
      { MSG: "cannot write /dev/full: no space left on device" },
      { STATUS: "OK" },
    ]);
  });
});
