import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { batch, readJournal } from "../kit/support.ts";
import { LUDIC_UI_PREVIEW, scratchFolder, UNDERSTUDY, understudy } from "../support/bins.ts";
import { folderWith, runCommand } from "../support/command.ts";
import { filesIn, startGame, until } from "../support/engine-process.ts";

const node = (code) => [process.execPath, "-e", code];
const ask = (...words) =>
  node(`require("child_process").spawnSync(process.execPath, ${JSON.stringify([UNDERSTUDY, "ask", ...words])})`);
const exec = (...args) => runCommand("exec", "--clock", "fast", ...args);

// A command that ran an engine ends its process a moment later, in case a script left a timer running.
beforeAll(() => {
  const exit = vi.spyOn(process, "exit").mockImplementation(() => {});
  return () => sleep(200).then(() => exit.mockRestore());
});
afterEach(() => vi.unstubAllEnvs());

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container with no init, nobody collects a dead orphan.
    return process.platform !== "linux" || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}

/** A command that starts a child which ignores signals, prints both ids and its folder, and then does `next`. */
const family = (next) =>
  node(`
    const stubborn = "for (const s of ['SIGINT', 'SIGTERM']) process.on(s, () => {}); console.log(); setTimeout(() => {}, 60000)";
    const child = require("child_process").spawn(process.execPath, ["-e", stubborn]);
    child.stdout.once("data", () => {
      ${next};
      console.log(JSON.stringify({ pids: [process.pid, child.pid], dir: process.env.ROBOT_DIR }));
    });`);

async function startExec(commandLine, ...flags) {
  const child = spawn(process.execPath, [UNDERSTUDY, "exec", ...flags, "--", ...commandLine]);
  onTestFinished(() => child.kill());
  const exited = once(child, "exit").then(([status]) => status);
  return { child, exited, ...JSON.parse((await once(child.stdout, "data"))[0]) };
}

async function expectNothingLeft({ pids, dir }) {
  expect(existsSync(dir)).toBe(false);
  await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 10_000);
}

describe("exec", () => {
  it("gives the command a ready game and our stdio, and writes nothing itself", () => {
    const code =
      'console.log(fs.readFileSync(0) + fs.readFileSync(process.env.ROBOT_DIR + "/game.log"), process.argv[1])';
    const { status, stdout, stderr } = understudy(["exec", ...node(code), "--", "--lint"], { input: "in " });
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(stdout).toMatch(/^in Understudy started.*\nAll scenes loaded!\n --lint\n$/);
  });

  it.each([
    [node("process.exit(7)"), 7, ""],
    [node("process.kill(process.pid, 'SIGKILL')"), 137, ""],
    [["no-such-program"], 127, 'understudy: cannot run "no-such-program": no such file or directory\n'],
    [["npm test"], 127, expect.stringContaining("give the program and its arguments as separate words")],
    [[import.meta.filename], 126, expect.stringContaining("permission denied")],
    [[], 2, expect.stringContaining("missing required argument 'command'")],
  ])("passes on the status of %j", async (commandLine, status, stderr) => {
    expect(await exec("--", ...commandLine)).toEqual({ status, stdout: "", stderr });
  });

  it("runs nothing and leaves nothing if the set-up is wrong", async () => {
    const [app, temporary] = [scratchFolder(), scratchFolder()];
    vi.stubEnv("TMPDIR", temporary);
    const { status, stderr } = await exec("--app", app, "--", ...node("process.exit(9)"));
    expect([status, stderr, readdirSync(temporary)]).toEqual([2, expect.stringContaining("app.json"), []]);
  });

  it("ends what the command left running, with several side by side", async () => {
    const runs = await Promise.all(
      [1, 2, 3].map((status) => startExec(family(`setImmediate(process.exit, ${status})`))),
    );
    expect(await Promise.all(runs.map(({ exited }) => exited))).toEqual([1, 2, 3]);
    expect(new Set(runs.map(({ dir }) => dir)).size).toBe(3);
    for (const run of runs) await expectNothingLeft(run);
  });

  it.each([
    ["SIGINT", 130, ""],
    ["SIGTERM", 143, "process.on('SIGTERM', () => {})"],
  ])("leaves nothing on %s", async (signal, status, next) => {
    const run = await startExec(family(next));
    run.child.kill(signal);
    expect(await run.exited).toBe(status);
    await expectNothingLeft(run);
  });

  it("leaves nothing if the app's script brings the engine down", async () => {
    const app = folderWith({
      "app.json": '{ "windows": [{ "name": "Main", "scenes": [{ "name": "Menu" }] }], "script": "game.mjs" }',
      "Menu.xml": "<div/>",
      "game.mjs": 'export default () => process.on("SIGUSR2", () => process.exit(1));',
    });
    const run = await startExec(family(""), "--app", app);
    run.child.kill("SIGUSR2");
    expect(await run.exited).toBe(1);
    await expectNothingLeft(run);
  });

  it("lets the command tidy up when it is told to stop", async () => {
    const keep = scratchFolder();
    const mark = (name) => `fs.writeFileSync(process.env.ROBOT_DIR + "/${name}", "")`;
    const code = `process.on("SIGHUP", () => { ${mark("tidied")}; process.exit() }); ${mark("up")}; setTimeout(() => {}, 60000)`;
    const running = exec("--keep", keep, "--", ...node(code));
    await until(() => existsSync(join(keep, "up")));
    process.emit("SIGHUP", "SIGHUP");
    expect((await running).status).toBe(129);
    expect(readdirSync(keep).sort()).toEqual(["game.log", "tidied", "up"]);
  });

  it("makes --keep's folder, and deletes nothing of the user's in one", async () => {
    const mine = folderWith({ "notes.txt": "mine", "real/game.log": "a real game's log" });
    for (const keep of [mine, mine, join(mine, "new", "run")]) {
      expect((await exec("--keep", keep, "--", ...ask("screenshot"))).status).toBe(0);
      expect(readdirSync(keep)).toContain("screenshot.png");
    }
    const refusal = (keep) => exec("--keep", join(mine, keep), "--", ...node(""));
    expect(await refusal("real")).toMatchObject({ status: 2, stderr: expect.stringContaining("not from Understudy") });
    expect(await refusal("notes.txt")).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot make") });
    expect(["notes.txt", "real/game.log"].map((name) => readFileSync(join(mine, name), "utf8"))).toEqual([
      "mine",
      "a real game's log",
    ]);
  });

  it("takes an empty --keep, --app or --fault for none", async () => {
    const code = "process.exit(process.env.ROBOT_DIR === process.cwd() ? 1 : 0)";
    const empty = ["--keep", "", "--app", "", "--fault", ""];
    expect(await exec(...empty, "--", ...node(code))).toMatchObject({ status: 0, stderr: "" });
  });

  it("says that nothing will move a manual clock", async () => {
    expect((await exec("--clock", "manual", "--", ...node(""))).stderr).toContain("add --inspect, or use --clock fast");
  });

  it("starts the command before a slow start is over, and does not wait for its end", async () => {
    const code = 'process.exit(fs.readFileSync(process.env.ROBOT_DIR + "/game.log").includes("loaded") ? 1 : 5)';
    expect(await exec("--fault", "slow-start=600000", "--", ...node(code))).toMatchObject({ status: 5, stderr: "" });
  });

  it("stops the command if the set-up fails after a slow start", async () => {
    const { status, stderr } = await exec(
      "--fault",
      "slow-start=50,window-closes=Nope",
      ...node("setTimeout(() => {}, 60000)"),
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining("the app has no such window")]);
  });
});

describe("the shared options", () => {
  const FOUND =
    "understudy: lint unknown-command: there is no command fsp; did you mean fps?\nunderstudy: lint found 1 mistake\n";

  it.each([
    ["off", 0, ""],
    ["warn", 0, FOUND],
    ["fail", 1, FOUND],
  ])("--lint %s", async (level, status, stderr) => {
    expect(await exec("--lint", level, "--", ...ask("fsp"))).toEqual({ status, stdout: "", stderr });
  });

  it("come from the environment, where flags win and an empty value is none", async () => {
    const journal = join(scratchFolder(), "journal.jsonl");
    const environment = { JOURNAL: journal, FAULT: "crlf, exit-pending", DIALECT: "engine", LINT: "", INSPECT: "off" };
    for (const [name, value] of Object.entries(environment)) vi.stubEnv(`UNDERSTUDY_${name}`, value);
    const inherits = node("process.exit(process.env.UNDERSTUDY_JOURNAL ? 1 : 0)");
    const never = (...names) => names.map((name) => `understudy: the fault ${name} never fired\n`).join("");
    expect(await exec(...inherits)).toMatchObject({ status: 0, stderr: never("crlf", "exit-pending") });
    expect(readJournal(journal)[0].dialect).toBe("engine");
    const flags = ["--fault", "half-written", "--fault", "slow-answers", "--dialect", "spec"];
    expect((await exec(...flags, ...inherits)).stderr).toBe(never("half-written", "slow-answers"));
    expect(readJournal(journal)[0].dialect).toBe("spec");
  });

  describe.each([["robot"], ["ui-preview"], ["exec", "--", "true"]])("on %s", (command, ...rest) => {
    it.each([
      ["--fault", "nope", "The faults are: "],
      ["--lint", "loud", "off, warn, fail"],
      ["--inspect", "my-game", "Give a port up to 65535"],
      ["--journal", dirname(UNDERSTUDY), "cannot write the journal"],
    ])("refuse %s %s", async (flag, value, message) => {
      const { status, stdout, stderr } = await runCommand(command, flag, value, ...rest);
      expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
    });
  });
});

describe("--inspect", () => {
  it.each([
    [["robot", "--inspect"], {}, (child) => child.kill("SIGTERM")],
    [["ui-preview"], { UNDERSTUDY_INSPECT: "1" }, (child) => child.stdin.end()],
    [["exec", "--inspect", "0", "--", ...node("process.stdin.resume()")], {}, (child) => child.stdin.end()],
  ])("serves the inspector for as long as %j runs", async (args, env, end) => {
    const options = { cwd: scratchFolder(), env: { ...process.env, ...env } };
    const child = spawn(process.execPath, [UNDERSTUDY, ...args], options);
    onTestFinished(() => child.kill());
    const [stdout, exit] = [child.stdout.toArray(), once(child, "exit")];
    const [address] = String(await once(child.stderr, "data")).match(/http:\S+/);
    expect((await fetch(address)).status).toBe(200);
    end(child);
    expect([(await exit)[0], await stdout]).toEqual([0, []]);
  });

  it("is a set-up error if its port is taken", async () => {
    const server = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => server.close());
    await once(server, "listening");
    const { port } = server.address();
    const { status, stderr } = await exec("--inspect", String(port), "--", ...node("process.exit(9)"));
    expect([status, stderr]).toEqual([2, expect.stringContaining(String(port))]);
  });
});

describe("robot", () => {
  it("fails at its end for what lint found", async () => {
    const game = await startGame(["robot", "--clock", "fast", "--lint", "fail"]);
    await game.send(batch("input.mode MODE=virtual", "\u001b[2Jfps"));
    game.child.kill("SIGTERM");
    expect(await game.exited).toBe(1);
    expect(game.output.stderr).toContain("lint input-left-on: the window Main was left in virtual mode");
    expect(game.output.stderr).not.toContain("\u001b");
  });

  it("exits with a request pending", async () => {
    const files = filesIn(scratchFolder());
    const running = runCommand("robot", "--dir", files.dir, "--fault", "exit-pending");
    files.put(batch("fps"));
    expect((await running).status).toBe(0);
    expect(readdirSync(files.dir)).toEqual(["game.log"]);
  });
});

describe("ui-preview", () => {
  async function uiPreview(input, ...flags) {
    const sink = new PassThrough();
    const spies = [
      vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from(input)])),
      vi.spyOn(process, "stdout", "get").mockReturnValue({ on() {}, write() {} }),
    ];
    // `runCommand` takes `write` over as it starts, and the host needs one that calls back.
    const running = runCommand("ui-preview", ...flags);
    spies[1].mockReturnValue(sink);
    const result = await running;
    for (const spy of spies) spy.mockRestore();
    return { ...result, stdout: String(sink.read()) };
  }
  const STORY = 'load A "<p>{gold()}</p>" ""\nshow A\nframe\n';

  it("gives the same replies with a journal and lint, which speak elsewhere", async () => {
    const journal = join(scratchFolder(), "journal.jsonl");
    const { stdout } = await uiPreview(STORY);
    expect(await uiPreview(STORY, "--journal", journal, "--lint", "fail")).toEqual({
      status: 1,
      stdout,
      stderr: expect.stringContaining("lint unanswered-call: A calls gold()"),
    });
    expect(readJournal(journal).findLast(({ lines }) => lines).lines).toEqual(stdout.split("\n").slice(2, -1));
  });

  it("says which faults never fired, also when it is told to stop", async () => {
    const child = spawn(process.execPath, [LUDIC_UI_PREVIEW, "--fault", "stall"]);
    onTestFinished(() => child.kill("SIGKILL"));
    child.stdin.write("hello\n");
    await once(child.stdout, "data");
    const [stderr, exit] = [child.stderr.toArray(), once(child, "exit")];
    child.kill("SIGTERM");
    expect([(await stderr).join(""), (await exit)[0]]).toEqual(["understudy: the fault stall never fired\n", 143]);
  });

  it("loads none of the kit unless it is asked to", () => {
    const loadsKit = (...flags) => {
      const coverage = scratchFolder();
      understudy(["ui-preview", ...flags], { input: STORY, env: { ...process.env, NODE_V8_COVERAGE: coverage } });
      const { result } = JSON.parse(readFileSync(join(coverage, readdirSync(coverage)[0]), "utf8"));
      const ours = result
        .map(({ url }) => url.replace("understudy:", new URL("../../dist/scripts/", import.meta.url).href))
        .filter((url) => url.startsWith("file:"))
        .map((url) => readFileSync(new URL(url), "utf8"));
      return ours.some((code) =>
        ["misspelt-element", "die-mid-frame", "robot_in.lock"].some((mark) => code.includes(mark)),
      );
    };
    expect([loadsKit(), loadsKit("--lint", "warn")]).toEqual([false, true]);
  });
});
