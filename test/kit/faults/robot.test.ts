import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { describe, expect, it, onTestFinished } from "vitest";
import { createEngine } from "../../../index.ts";
import { robotFaults } from "../../../kit/faults/robot-faults.ts";
import { TestEngine } from "../../../kit/library/create-engine.ts";
import { scratchFolder } from "../../support/bins.ts";
import { filesIn, until } from "../../support/engine-process.ts";
import { batch, engineFor, fileClient, VIRTUAL } from "../support.ts";

const FOR_EVER = 600_000;

async function pressBoxButton(client) {
  await client.ready();
  await client.click("PitButton");
  await client.click("BoxButton", { window: "Pit" });
  return (await client.element("PitStops")).caption;
}

const breakCaption = ({ engine }) => engine.script.element("PitButton").set("caption", "one\ntwo");

/** For each fault: its argument, and the error that the client must give, if it cannot give the result. */
const OUTCOMES = {
  "slow-start": ["=200"],
  "late-scenes": ["=200"],
  "slow-answers": ["=20"],
  "half-written": ["=30"],
  crlf: [""],
  "raw-captions": [""],
  "window-closes": ["=pit", "window closed before the input was applied"],
  "lost-batch": ["=2", "the game took the request"],
  "exit-pending": ["=2", "the game took the request, but has exited"],
};

describe.each(["spec", "engine"])("RobotClient, through the files, in the %s dialect", (dialect) => {
  it.each(robotFaults().map(({ name }) => name))("gives the right result or a clear error under %s", async (name) => {
    const [argument, error] = OUTCOMES[name];
    const dir = scratchFolder();
    const starting = engineFor({ dir, dialect, faults: [name + argument] });
    if (!["slow-start", "late-scenes"].includes(name)) await starting;
    if (name === "raw-captions") breakCaption(await starting);
    const client = fileClient(dir, ["exit-pending", "lost-batch"].includes(name) ? { timeoutMs: 2000 } : {});
    const result = pressBoxButton(client);
    if (error) await expect(result).rejects.toThrow(error);
    else expect(await result).toBe("PIT STOPS: 1");
    expect((await starting).unfiredFaults).toEqual([]);
    await client.close();
  });
});

/** A game that is still loading, as `exec` gives it to its command. */
async function loadingGame(options) {
  const game = new TestEngine({ dir: scratchFolder(), ...options });
  onTestFinished(() => game.dispose());
  await game.open();
  return { game, ...(await game.begin()), files: filesIn(game.dir) };
}

describe("each Robot fault", () => {
  it("raw-captions leaves a caption's line breaks in, and fires only if there are any", async () => {
    const game = await engineFor({ faults: ["raw-captions"] });
    await game.send(batch("ui.tree"));
    expect(game.unfiredFaults).toEqual(["raw-captions"]);
    breakCaption(game);
    const answers = await game.send(batch("ui.tree", "ui.element NAME=PitButton"));
    expect(answers).toContain(' caption="one\ntwo"');
    expect(answers).toContain("caption: one\ntwo");
  });

  it("slow-start holds back the ready line until it is over", async () => {
    const { game, loaded } = await loadingGame({ faults: [`slow-start=${FOR_EVER}`] });
    const log = () => readFileSync(join(game.dir, "game.log"), "utf8");
    expect(log()).not.toContain("All scenes loaded!");
    game.clearFaults();
    await loaded;
    expect(log()).toContain("All scenes loaded!");
  });

  it("late-scenes refuses what needs a scene, through the journal and the other faults", async () => {
    const { game, files } = await loadingGame({ journal: true, faults: [`late-scenes=${FOR_EVER}`, "crlf"] });
    expect((await files.send(batch("scenes", "ui.element NAME=OkButton"))).match(/MSG: .*\r\n/g)).toEqual([
      "MSG: no scenes available\r\n",
      "MSG: element not found: OkButton\r\n",
    ]);
    expect(game.journal.ofType("answer")).toMatchObject([{ command: "scenes" }, { command: "ui.element" }]);
    await expect(fileClient(files.dir, { timeoutMs: 100 }).batch([["scenes"], ["fps"]])).rejects.toThrow(
      "nothing took",
    );
  });

  it("acts from when it is set, and lets go of what it holds when it alone is cleared", async () => {
    const game = await engineFor({ faults: ["crlf"] });
    game.setFault(`slow-start=${FOR_EVER}`);
    const answers = game.send(batch("signal EVENT=A"));
    expect(game.faults).toMatchObject([{ name: "crlf" }, { name: "slow-start", holding: true, spent: false }]);
    expect(await Promise.race([answers, new Promise((resolve) => setTimeout(resolve, 20, "waiting"))])).toBe("waiting");
    game.clearFaults("slow-start");
    expect(await answers).toBe("ID: 1\r\nSTATUS: OK\r\n===\r\n");
  });

  it("leaves a person's request from the inspector alone, as lint does", async () => {
    const game = await engineFor({ journal: true, lint: true, faults: ["exit-pending"] });
    expect(await game.send(batch("fsp"), { fromConsole: true })).toContain("unknown command");
    expect([game.findings, game.journal.ofType("request")]).toMatchObject([[], [{ from: "console" }]]);
  });

  it("slow-answers does not hide from lint that an answer was overwritten", async () => {
    const game = await engineFor({ dir: scratchFolder(), lint: true, faults: ["slow-answers=100"] });
    const files = filesIn(game.dir);
    for (const request of ["fps", "scenes"]) {
      files.put(batch(request));
      await until(() => !existsSync(files.request));
    }
    await until(() => game.findings.length > 0);
    expect(game.findings).toMatchObject([{ rule: "unread-answer" }]);
  });

  it("slow-answers holds answers back, but not past the game's end", async () => {
    const game = await engineFor({ dir: scratchFolder(), journal: true, faults: [`slow-answers=${FOR_EVER}`] });
    const files = filesIn(game.dir);
    files.put(batch("fps"));
    const inProcess = game.send(batch("fps"));
    await until(() => game.journal.ofType("fault").length === 2);
    expect([existsSync(files.answer), await Promise.race([inProcess, "waiting"])]).toEqual([false, "waiting"]);
    await game.dispose();
    expect([await inProcess, await files.take()]).toEqual(Array(2).fill(expect.stringContaining("STATUS: OK")));
  });

  it("half-written shows half of the file, and loses the rest if that is deleted", async () => {
    const game = await engineFor({ dir: scratchFolder(), faults: [`half-written=${FOR_EVER}`] });
    const whole = await game.send(batch("scenes"));
    expect(game.unfiredFaults).toEqual(["half-written"]);
    const files = filesIn(game.dir);
    files.put(batch("scenes"));
    const half = await until(() => existsSync(files.answer) && readFileSync(files.answer, "utf8"));
    expect(half).toBe(whole.slice(0, whole.length / 2));
    rmSync(files.answer);
    await game.dispose();
    expect(existsSync(files.answer)).toBe(false);
  });

  // Windows keeps a deleted file while it is open, which lint would take for an unread answer.
  it.runIf(process.platform === "linux")("half-written has closed the file by the time it is whole", async () => {
    const game = await engineFor({ dir: scratchFolder(), faults: ["half-written=1"] });
    const files = filesIn(game.dir);
    files.put(batch("fps"));
    while (!(existsSync(files.answer) && readFileSync(files.answer, "utf8").endsWith("===\n"))) await setImmediate();
    const open = readdirSync("/proc/self/fd").map((fd) => statSync(`/proc/self/fd/${fd}`, { throwIfNoEntry: false }));
    const { dev, ino } = statSync(files.answer);
    expect(open.filter((stats) => stats?.dev === dev && stats.ino === ino)).toEqual([]);
  });

  it("crlf lasts from setFault to clearFaults", async () => {
    const game = await engineFor();
    const plain = await game.send(batch("scenes"));
    game.setFault("CRLF");
    expect(await game.send(batch("signal EVENT=A"))).toBe("ID: 1\r\nSTATUS: OK\r\n===\r\n");
    game.clearFaults();
    expect(await game.send(batch("scenes"))).toBe(plain);
  });

  it("window-closes ends the game if the input is for the main window", async () => {
    const game = await engineFor({ faults: ["window-closes"] });
    await game.send(batch(VIRTUAL));
    expect(game.unfiredFaults).toEqual(["window-closes"]);
    await expect(game.client.click("OkButton")).rejects.toThrow("the game answered 0 of");
    await game.finished;
  });

  it("exit-pending counts whole batches, and runs nothing of the last", async () => {
    const game = await engineFor({ journal: true, faults: ["exit-pending=2"] });
    await expect(game.send("ID: 1\n")).rejects.toThrow("not complete");
    expect(await game.send(batch("fps"))).toContain("STATUS: OK");
    expect(await game.send(batch("signal EVENT=Late"))).toBe("");
    expect(game.journal.entries.slice(-4).map(({ type }) => type)).toEqual([
      "request",
      "fault",
      "request-dropped",
      "exit",
    ]);
  });
});

describe("a wrong fault", () => {
  it.each([
    ["crfl", 'unknown fault "crfl"; did you mean crlf? The faults are: slow-start[=MS], late-scenes[=MS], '],
    ["__proto__", 'unknown fault "__proto__". The faults are: '],
    ["crlf=1", "fault crlf=1: it takes no argument; write crlf"],
    ["slow-start=2s", "fault slow-start=2s: write slow-start[=MS], where MS is a whole number of milliseconds, from 1"],
    ["slow-start=9999999999", "from 1 to 2147483647"],
    ["exit-pending=0", "where N is which batch it strikes"],
    ["window-closes=Pat", "fault window-closes=Pat: the app has no such window. Its windows are: Main, Pit"],
  ])("%s is refused with what would do, and changes nothing", async (fault, message) => {
    await expect(createEngine({ faults: [fault] })).rejects.toThrow(message);
    const game = await engineFor();
    expect(() => game.setFault(fault)).toThrow(message);
    expect(game.unfiredFaults).toEqual([]);
  });
});
