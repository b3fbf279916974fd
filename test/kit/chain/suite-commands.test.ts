import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createEngine, createHost } from "../../../index.ts";
import { scratchFolder } from "../../support/bins.ts";
import { folderWith, runCommand } from "../../support/command.ts";
import { filesIn } from "../../support/engine-process.ts";
import { batch, engineFor, fileClient } from "../support.ts";

const CLICKS = "ui.element NAME=Clicks";

describe.each(["spec", "engine"])("understudy.reset in the %s dialect", (dialect) => {
  it("starts afresh between the requests of one batch, and keeps the findings and the faults", async () => {
    const game = await engineFor({ dialect, dir: scratchFolder(), lint: true, journal: true, faults: ["crlf"] });
    const client = fileClient(game.dir);
    await client.click("OkButton");
    await client.close();
    const answers = await filesIn(game.dir).send(batch(CLICKS, "fsp", "Understudy.Reset", CLICKS));
    expect(
      answers
        .match(/^.?ID: \d\r$|pressed: \d/gm)
        .join(" ")
        .replaceAll("\r", ""),
    ).toBe(`${dialect === "engine" ? "\uFEFF" : ""}ID: 1 pressed: 1 ID: 2 ID: 3 ID: 4 pressed: 0`);
    await game.dispose();
    expect(game.findings.map(({ rule }) => rule)).toEqual(["unknown-command"]);
    expect(game.journal.ofType("click")).toHaveLength(1);
  });
});

describe("understudy.mark", () => {
  it("puts its name in the journal, before the requests that follow it", async () => {
    const game = await engineFor({ journal: true, lint: true });
    expect(await game.send(batch("understudy.mark"))).toContain("MSG: NAME parameter required");
    const before = game.journal.lastSeq;
    await game.send(batch("fps", "understudy.mark NAME=saves", "scenes"));
    const told = game.journal.since(before).filter(({ type }) => type === "mark" || type === "request");
    expect(told.map(({ name, command }) => name ?? command)).toEqual(["fps", "saves", "understudy.mark", "scenes"]);
    expect(game.findings).toEqual([]);
  });
});

describe("a broken fake", () => {
  const MANIFEST = '{ "windows": [{ "scenes": [{ "name": "Menu" }] }] }';
  const brokenApp = () => folderWith({ "app.json": MANIFEST, "Menu.xml": "<div>\n<label>{1 +}</label></div>" });

  it("makes dispose reject once, with the place, even after a reset", async () => {
    const game = await createEngine({ app: brokenApp() });
    await game.send(batch("ui.tree"));
    await game.reset();
    await expect(game.dispose()).rejects.toThrow(/the fake is broken.*\n.*Menu\.xml:2/);
    await game.dispose();
  });

  it.each([
    ["<div><p>x</p>", "", "<div> is never closed"],
    ["<div><p>x</p></div><!-- later", "", "a comment is never closed"],
    ["<div><p / class='a'></div>", "", "has a / that is not before its >"],
    ["<div/>", '@import "theme.css";', "does not end in .lss"],
  ])("is not one whose template ludic reads without complaint: %s %s", async (xml, lss, warning) => {
    const app = folderWith({ "app.json": MANIFEST, "Menu.xml": xml, "Menu.lss": lss, "theme.css": "p { gap: 1 }" });
    const game = await createEngine({ app, journal: true });
    await game.send(batch("ui.tree"));
    await game.dispose();
    expect(game.journal.ofType("problem")).toMatchObject([
      { warning: true, message: expect.stringContaining(warning) },
    ]);
  });

  it.each([
    ["<label>x</lable>", "Menu.xml:1:9: </lable> closes the <label>"],
    ['<div><p id="A"/><p id="A"/></div>', "another element is already named A"],
  ])("is one with a closing tag of another name, or a repeated id: %s", async (xml, mistake) => {
    const game = await createEngine({ app: folderWith({ "app.json": MANIFEST, "Menu.xml": xml }) });
    await expect(game.dispose()).rejects.toThrow(mistake);
  });

  it("is left to onProblem", async () => {
    const onProblem = vi.fn();
    await (await createEngine({ app: brokenApp(), onProblem })).dispose();
    expect(onProblem).toHaveBeenCalledWith(expect.stringContaining("Menu.xml:2"));
  });

  it("fails exec although the command passes", async () => {
    const exit = vi.spyOn(process, "exit").mockImplementation(() => {});
    onTestFinished(() => vi.waitFor(() => expect(exit).toHaveBeenCalled(), 20_000).finally(() => exit.mockRestore()));
    const { status, stderr } = await runCommand("exec", "--app", brokenApp(), "--", process.execPath, "-e", "");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/the fake is broken.*Menu\.xml:2/)]);
  });
});

describe("the library's options", () => {
  it("runs a script once for each start", async () => {
    const script = vi.fn();
    await (await engineFor({ script })).reset();
    expect(script).toHaveBeenCalledTimes(2);
  });

  it("refuses one that it does not know", async () => {
    await expect(createEngine({ fault: ["crlf"] })).rejects.toThrow('has no option "fault"; did you mean faults?');
    await expect(createHost({ clock: "fast" })).rejects.toThrow('createHost has no option "clock"; its options are');
  });

  it("takes the dialect from the environment, unless it is given", async () => {
    onTestFinished(() => vi.unstubAllEnvs());
    vi.stubEnv("UNDERSTUDY_DIALECT", "engine");
    expect(await (await engineFor()).send(batch("fps"))).toMatch(/^\uFEFF/);
    expect(await (await engineFor({ dialect: "spec" })).send(batch("fps"))).toMatch(/^ID/);
    vi.stubEnv("UNDERSTUDY_DIALECT", "real");
    await expect(createHost()).rejects.toThrow('unknown UNDERSTUDY_DIALECT "real"');
  });

  it("lets a wait that is bound to fail do so in game time", async () => {
    const game = await engineFor();
    const waiting = game.client.click("OnlineButton", { timeoutMs: 120_000 });
    await expect(waiting).rejects.toThrow("disabled");
    expect(game.engine.nowMs).toBeGreaterThanOrEqual(120_000);
  });
});

it("lets the process see a signal between the resets of one batch", async () => {
  let starts = 0;
  let startsBeforeTurn: number | undefined;
  const script = () => void (++starts === 2 && setImmediate(() => (startsBeforeTurn = starts)));
  const game = await engineFor({ script });
  await game.send(batch("understudy.reset", "understudy.reset", "understudy.reset"));
  expect(startsBeforeTurn).toBe(2);
});
