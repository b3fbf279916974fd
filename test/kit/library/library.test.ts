import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { createEngine, createHost, PreviewClient } from "../../../index.ts";
import { scratchFolder } from "../../support/bins.ts";
import { folderWith } from "../../support/command.ts";
import { appFolder } from "../../support/engine-process.ts";
import { batch, engineFor, fileClient, hostFor, showCounter, VIRTUAL } from "../support.ts";

const clicks = async ({ client }) => (await client.element("Clicks")).caption;

describe.each(["fast", "manual", "real"])("createEngine on the %s clock", (clock) => {
  it("answers raw batches and its typed client", async () => {
    const game = await engineFor({ clock });
    expect(await game.send(batch("signal EVENT=Hello"))).toMatch(/^ID: 1\r?\nSTATUS: OK\r?\n===\r?\n$/);
    await game.client.click("OkButton");
    expect(await clicks(game)).toBe("Ready pressed: 1");
  });

  it("takes a person's input", async () => {
    const game = await engineFor({ clock });
    game.inject({ kind: "move", x: 512, y: 336 });
    for (const down of [true, false]) game.inject({ kind: "button", button: "left", down });
    expect(await clicks(game)).toBe("Ready pressed: 1");
  });

  it("waits for a script's promise", async () => {
    const late = () => new Promise((resolve) => setTimeout(resolve, 30, { said: "late" }));
    const game = await engineFor({ clock, script: (script) => script.registerCommand("late", late) });
    expect(await game.send(batch("late"))).toContain("said: late");
  });
});

describe("createEngine", () => {
  it("gives the same bytes on every run", async () => {
    const play = async () => {
      const game = await engineFor();
      await game.send(batch(VIRTUAL, "key.tap KEY=Up HOLD=20000"));
      await game.client.click("RaceButton");
      return game.send(batch("fps N=3", "input.state"));
    };
    expect(await play()).toBe(await play());
  });

  it("steps frames and time, through a request that waits", async () => {
    const game = await engineFor({ clock: "manual", virtual: true });
    const answered = vi.fn();
    const answers = game.post(batch("key.tap KEY=Up HOLD=1000")).finally(answered);
    game.step(30);
    await new Promise(setImmediate);
    expect([game.engine.frameNum, game.engine.window().input.keys, answered.mock.calls]).toEqual([30, ["Up"], []]);
    game.advance(1000);
    expect(game.engine.frameNum).toBe(90);
    expect(await answers).toContain("keys: none");
    expect(() => game.advance(Infinity)).toThrow("advance(Infinity): give a finite number, 0 or more");
  });

  it("closes a window, and ends with the main one", async () => {
    const game = await engineFor();
    await game.client.click("PitButton");
    game.closeWindow("Pit");
    await expect(game.client.request("input.state", { window: "Pit" })).rejects.toThrow("window not found: Pit");
    game.closeWindow();
    await game.finished;
    await expect(game.send(batch("fps"))).rejects.toThrow("the engine has ended");
  });

  it("keeps engines apart, and resets one to a fresh start", async () => {
    const [game, other] = await Promise.all([engineFor({ journal: true, lint: true }), engineFor()]);
    const fresh = await game.send(batch("fps", "ui.tree"));
    const finished = vi.fn();
    game.finished.then(finished);
    await game.client.click("OkButton");
    expect(await clicks(other)).toBe("Ready pressed: 0");
    game.setFault("crlf");
    await game.reset();
    expect([game.journal.ofType("click"), game.findings, finished.mock.calls]).toEqual([[], [], []]);
    expect(await game.send(batch("fps", "ui.tree"))).toBe(fresh);
    await game.dispose();
    await vi.waitFor(() => expect(finished).toHaveBeenCalled(), 20_000);
    await expect(game.reset()).rejects.toThrow("disposed of");
  });

  it("goes on as it was if a reset cannot load the app", async () => {
    const app = appFolder({
      "app.json": { windows: [{ name: "Main", scenes: [{ name: "Menu" }] }] },
      "Menu.xml": "<div/>",
    });
    const game = await engineFor({ app });
    rmSync(join(app, "Menu.xml"));
    await expect(game.reset()).rejects.toThrow("Menu");
    expect(await game.client.scenes()).toMatchObject([{ name: "Menu" }]);
  });

  it("reads the same template anew for an app with other components, and an edited one after a reset", async () => {
    const files = { "app.json": { windows: [{ scenes: [{ name: "Menu" }] }] }, "Menu.xml": "<div><Card/></div>" };
    const app = appFolder({ ...files, "Card.xml": '<p id="Text">one</p>', "Card.lss": "p { width: 11 }" });
    const game = await engineFor({ app });
    for (const _ of ["first", "second"]) {
      const onProblem = vi.fn();
      await engineFor({ app: appFolder(files), onProblem });
      expect(`${onProblem.mock.calls}`).toContain("<Card>: there is no such element, and no component");
    }
    writeFileSync(join(app, "Card.xml"), '<p id="Text">two</p>');
    writeFileSync(join(app, "Card.lss"), "p { width: 22 }");
    await game.reset();
    expect(await game.client.element("Text")).toMatchObject({ caption: "two", size: { width: 22 } });
  });

  it("answers batches sent during a reset from the fresh start", async () => {
    const game = await engineFor();
    await game.client.click("OkButton");
    const asked = batch("ui.element NAME=Clicks");
    const [, , ...answers] = await Promise.all([game.reset(), game.reset(), game.send(asked), game.post(asked)]);
    expect(answers).toEqual(Array(2).fill(expect.stringContaining("Ready pressed: 0")));
  });

  it("reloads the app", async () => {
    const app = appFolder({
      "app.json": { windows: [{ name: "Main", scenes: [{ name: "Menu" }] }] },
      "Menu.xml": '<div><label id="Words">old</label></div>',
    });
    const game = await engineFor({ app });
    writeFileSync(join(app, "Menu.xml"), '<div><label id="Words">new</label></div>');
    expect(game.reload()).toEqual([]);
    expect((await game.client.element("Words")).caption).toBe("new");
    expect(readdirSync(game.app).sort()).toEqual(["Menu.xml", "app.json"]);
  });

  it("touches no file unless it has a dir, where it also serves the two files", async () => {
    await (await engineFor({ journal: true })).client.tree();
    expect(existsSync("game.log")).toBe(false);
    const game = await engineFor({ dir: scratchFolder() });
    const client = fileClient(game.dir);
    await client.click("OkButton");
    await game.client.click("OkButton");
    expect(await clicks({ client })).toBe("Ready pressed: 2");
    await game.reset();
    expect(await clicks({ client })).toBe("Ready pressed: 0");
  });

  it("refuses options that it does not know, and what was not asked for", async () => {
    await expect(createEngine({ clock: "quick" })).rejects.toThrow(
      'unknown clock "quick"; expected real, fast, manual',
    );
    await expect(createEngine("my-game")).rejects.toThrow('write createEngine({ app: "my-game" })');
    for (const options of [undefined, {}, { command: [] }]) {
      expect(() => new PreviewClient(options)).toThrow("needs a command");
    }
    await expect(createHost({ dialect: "real" })).rejects.toThrow('unknown dialect "real"; expected spec, engine');
    const game = await engineFor();
    expect(() => game.inject({ kind: "click" })).toThrow('unknown kind of input "click"; expected move, button');
    expect(() => game.inject({ kind: "button", button: 1 })).toThrow('unknown button "1"; expected left');
    await expect(game.client.waitFor("Nobody", {}, { timeoutMs: Number.NaN })).rejects.toThrow("gave up after NaN");
    expect(() => game.journal).toThrow("pass { journal: true }");
    expect(() => game.findings).toThrow("pass { lint: true }");
    await game[Symbol.asyncDispose]();
    expect(game.engine.hasEnded).toBe(true);
  });
});

describe("createHost", () => {
  it("answers raw lines in order, and its typed client", async () => {
    const host = await hostFor();
    expect(await Promise.all([host.send("hello"), host.send("frame")])).toEqual([
      'ok ui-preview 1 "" ""\n',
      'fail "frame: show a class first"\n',
    ]);
    await showCounter(host.client);
    await host.client.frame(2);
    expect(await host.client.click("Add")).toContainEqual({
      kind: "set",
      component: "Counter",
      name: "count",
      value: 1,
    });
    expect(host.lastFrame.time).toBe(2);
    await expect(host.send("hello\nhello")).rejects.toThrow("a request is one line");
  });

  it("ends at quit, and resets to a fresh start", async () => {
    const host = await hostFor();
    await showCounter(host.client);
    await host.send("quit");
    await expect(host.send("hello")).rejects.toThrow("the host has ended");
    await host.reset();
    await expect(host.client.show("Counter")).rejects.toThrow("load it first");
    await host.dispose();
    await expect(host.reset()).rejects.toThrow("disposed of");
  });

  it("reads a font from its folder, and complains of one that is not there", async () => {
    const folder = appFolder({ "font.json": { adv: [0.5] } });
    expect(await (await hostFor({ folder, font: "." })).send("hello")).toBe('ok ui-preview 1 "." ""\n');
    const onProblem = vi.fn();
    await hostFor({ folder, font: "none", onProblem });
    expect(onProblem.mock.calls).toEqual([['no font.json with "adv" in none']]);
  });

  it.each([
    ['{ "adv": [0.5],\n}', "JSON"],
    ['{ "adv": ["0.5"] }', "must hold only numbers"],
    [Buffer.from('\ufeff{ "adv": [0.5] }', "utf16le"), "save it as UTF-8"],
  ])("says why it cannot use a font that is there: %#", async (content, cause) => {
    const onProblem = vi.fn();
    await hostFor({ folder: folderWith({ "font.json": content }), font: ".", onProblem });
    expect(onProblem).toHaveBeenCalledWith(expect.stringContaining(cause));
  });
});
