import { createCanvas } from "@napi-rs/canvas";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { NODE_TIMERS } from "../../engine/node/timers.ts";
import { until } from "../support/engine-process.ts";
import { inspectedEngine, rawRequest, sizeOf, smallApp } from "./support.ts";

const VIRTUAL = { command: "input.mode", params: { MODE: "virtual" } };
const CLICK_OK = { command: "mouse.click", params: { X: 512, Y: 336 } };
const PRESS_OK = [
  { kind: "move", x: 512, y: 336 },
  { kind: "button", button: "left", down: true },
  { kind: "button", button: "left", down: false },
];

const rowNamed = async (api, name) => (await api.get("tree")).elements.find((row) => row.name === name);

describe("batch", () => {
  it.each(["manual", "fast", "real"])("is answered on the %s clock", async (clock) => {
    const { api } = await inspectedEngine({ clock });
    const { answers } = await api.post("batch", {
      requests: [VIRTUAL, CLICK_OK, { id: 70, command: "ui.element", params: { NAME: "Clicks" } }],
    });
    expect(answers.map(({ id, ok }) => `${id} ${ok}`)).toEqual(["1 true", "2 true", "70 true"]);
    expect(answers[2].lines).toContain("caption: Ready pressed: 1");
  });

  it("takes and gives the text of the two files", async () => {
    const { api } = await inspectedEngine();
    const { answers, text } = await api.post("batch", { text: "ID: 7\r\nCMD: dance\r\n===\r\n" });
    expect(answers).toEqual([{ id: "7", ok: false, message: expect.stringContaining("dance"), lines: [] }]);
    expect(text).toMatch(/^ID: 7\r?\nSTATUS: ERROR/);
  });

  it("can be stepped through a frame at a time", async () => {
    const { engine, api } = await inspectedEngine({ virtual: true });
    const answered = api.post("batch", { requests: [CLICK_OK], runFrames: false });
    await until(() => engine.engine.isBusy);
    const buttons = [];
    for (let frame = 0; frame < 4; frame++) buttons.push((await api.post("step")).windows[0].buttons.join());
    expect(buttons).toEqual(["", "", "left", ""]);
    expect((await answered).answers[0].ok).toBe(true);
  });

  it("is refused once the game has exited, which can still be looked at and reset", async () => {
    const { engine, api } = await inspectedEngine();
    engine.closeWindow();
    await api.post("step");
    expect(await api.post("batch", { requests: [VIRTUAL] })).toEqual({ status: 409, error: "the game has exited" });
    expect((await api.get("state")).ended).toBe(true);
    expect(await api.post("reset")).toMatchObject({ ended: false, run: 2 });
  });
});

describe("the clock", () => {
  it("steps by frames or by time", async () => {
    const { api } = await inspectedEngine();
    expect((await api.post("step")).frame).toBe(1);
    expect((await api.post("step", { frames: 9 })).frame).toBe(10);
    expect(await api.post("step", { ms: 500 })).toMatchObject({ frame: 40, timeMs: expect.closeTo(666.7, 0) });
  });

  it("stands still between pause and resume", async () => {
    const { api } = await inspectedEngine({ clock: "real" });
    const { frame, paused } = await api.post("pause");
    await new Promise((done) => setTimeout(done, 150));
    expect([paused, (await api.get("state")).frame]).toEqual([true, frame]);
    await api.post("resume");
    await until(async () => (await api.get("state")).frame > frame + 1);
  });
});

describe("physical input", () => {
  it("plays the game, and shows in the state", async () => {
    const { api } = await inspectedEngine();
    const events = [...PRESS_OK, { kind: "key", key: "Up", down: true }];
    expect(await api.post("input", { events })).toEqual({ status: 200, ignored: false });
    const { windows } = await api.post("step");
    expect(windows).toMatchObject([{ name: "Main", mode: "physical", pointer: { x: 512, y: 336 }, keys: ["Up"] }]);
    expect((await rowNamed(api, "Clicks")).text).toBe("Ready pressed: 1");
  });

  it("is ignored in virtual mode, where it does not even run a frame", async () => {
    // A real pause between these calls would run frames of its own.
    const pause = vi.spyOn(NODE_TIMERS, "pauseNow").mockReturnValue(0);
    onTestFinished(() => pause.mockRestore());
    const { api } = await inspectedEngine({ clock: "fast" });
    await api.post("batch", { requests: [VIRTUAL] });
    const before = await api.get("state");
    expect((await api.post("input", { events: PRESS_OK })).ignored).toBe(true);
    expect(await api.get("state")).toEqual(before);
    await api.post("step");
    expect((await rowNamed(api, "Clicks")).text).toBe("Ready pressed: 0");
  });
});

describe("looking", () => {
  it("gives an element's box, fields, source and rules", async () => {
    const app = smallApp({
      "Menu.xml": '<div>\n<button id="Go" width="80" style="margin: 5">Go</button>\n</div>',
      "Menu.lss": "\n\n#Go { height: {10 * 3}; padding: 1 2; }\n#Stop { height: 1; }",
    });
    const { api } = await inspectedEngine({ app });
    const box = { x: 5, y: 5, w: 80, h: 30 };
    const row = await rowNamed(api, "Go");
    expect(row).toMatchObject({ depth: 1, type: "TUIButton", text: "Go", box, visible: true, enabled: true });

    const details = await api.get(`element?id=${row.id}`);
    expect(details).toMatchObject({
      box,
      source: { file: "Menu.xml", line: 2 },
      edges: { padding: { top: 1, left: 2 } },
    });
    expect(details.fields).toContainEqual({ name: "globalRect", value: "5,5,85,35" });
    const own = details.rules.filter(({ file }) => file.startsWith("Menu"));
    expect(own.map(({ file, line, selector, declarations }) => [`${file}:${line}`, selector, declarations[0]])).toEqual(
      [
        ["Menu.lss:3", "#Go", { name: "height", value: "{10 * 3}" }],
        ["Menu.xml:2", 'style="…"', { name: "margin", value: "5" }],
        ["Menu.xml:2", "attributes", { name: "width", value: "80" }],
      ],
    );
  });

  it("can describe every element, built-in parts included", async () => {
    const { api } = await inspectedEngine();
    const { elements } = await api.get("tree");
    const all = await Promise.all(elements.map(({ id }) => api.get(`element?id=${id}`)));
    expect(all.map(({ fields }) => fields[0].value)).toEqual(elements.map(({ name }) => name));
    expect(all.some(({ edges }) => edges === null)).toBe(true);
  });

  it("picks what is on top", async () => {
    const { engine, api } = await inspectedEngine();
    const pick = async (x, y) => {
      const { id } = await api.get(`pick?x=${x}&y=${y}`);
      return (await api.get("tree")).elements.find((row) => row.id === id)?.name;
    };
    expect([await pick(512, 336), await pick(800, 345), await pick(-1, 5)]).toEqual([
      "OkButton",
      "ComingSoon",
      undefined,
    ]);

    engine.engine.script.showScene("ConfirmQuit");
    engine.advance(1000);
    const { box } = await rowNamed(api, "QuitNo");
    expect(await pick(box.x + 5, box.y + 5)).toBe("QuitNo");
  });

  it("paints each window, with a version that moves when the picture does", async () => {
    const { engine, api } = await inspectedEngine();
    const look = async () => [(await api.post("step")).windows[0].version, (await api.png()).toString("base64")];
    const first = await look();
    expect(await look()).toEqual(first);
    await api.post("input", { events: PRESS_OK });
    const [version, picture] = await look();
    expect([version === first[0], picture === first[1]]).toEqual([false, false]);

    engine.engine.script.openWindow("Pit");
    expect([sizeOf(await api.png()), sizeOf(await api.png("?window=pit"))]).toEqual([
      [1024, 768],
      [360, 240],
    ]);
  });

  it("changes none of a client's answers, and paints nothing unasked", async () => {
    const play = async (look) => {
      const { engine, api } = await inspectedEngine({ clock: "fast" });
      const painted = vi.spyOn(Object.getPrototypeOf(createCanvas(1, 1).getContext("2d")), "fillRect").mockClear();
      onTestFinished(() => painted.mockRestore());
      const texts = [];
      for (const request of [VIRTUAL, CLICK_OK, { command: "ui.tree" }, { command: "fps" }]) {
        texts.push((await api.post("batch", { requests: [request] })).text);
        await look(api);
      }
      return { texts, entries: engine.journal.entries, painted: painted.mock.calls.length };
    };
    const watched = await play(async (api) => {
      await api.get(`element?id=${(await rowNamed(api, "OkButton")).id}`);
      await Promise.all([api.get("state"), api.png(), api.get("pick?x=9&y=9")]);
    });
    expect(await play((api) => api.get("state"))).toEqual({ ...watched, painted: 0 });
    expect(watched.painted).toBeGreaterThan(0);
  });

  it("records a large screen only while a page is open", async () => {
    const app = smallApp({ "Menu.xml": '<div><each in="{range(600)}"><label>x</label></each></div>' });
    const { engine, api } = await inspectedEngine({ app });
    const recorded = async () => {
      await api.post("batch", { requests: [{ command: "fps" }] });
      return (await (await fetch(`${api.address}api/page/snapshots?number=99`)).json()).at(-1).windows.length;
    };
    expect(await recorded()).toBe(0);
    const ending = api.get("page/ending");
    await until(async () => (await recorded()) === 1);
    await engine.close();
    await api.close();
    expect((await ending).summary.lastSeq).toBe(engine.journal.lastSeq);
  });

  it("shows a minimized window, and an edit box's caret", async () => {
    const { engine, api } = await inspectedEngine({ dialect: "latest" });
    await engine.client.fill("NameEdit", "Ada");
    await engine.client.press("Left");
    await engine.client.send("window.state", { STATE: "minimized" });
    expect((await api.get("state")).windows).toMatchObject([{ minimized: true }]);
    const { state } = await api.get(`element?id=${(await rowNamed(api, "NameEdit")).id}`);
    expect(state.slice(0, 2).map(Object.values)).toEqual([
      ["text", "Ada"],
      ["caret", "2"],
    ]);
  });

  it("lists the commands with their parameters", async () => {
    const { api } = await inspectedEngine();
    const { commands } = await api.get("commands");
    expect(Object.keys(commands.find(({ name }) => name === "ui.element").params)).toEqual(["NAME", "HIERARCHY"]);
  });
});

describe("the journal, lint, faults and reset", () => {
  it("pages through the journal", async () => {
    const { engine, api } = await inspectedEngine();
    await api.post("batch", { requests: [VIRTUAL, CLICK_OK] });
    const seen = [];
    for (let page = { next: 0, entries: [0] }; page.entries.length > 0; seen.push(...page.entries)) {
      page = await api.get(`journal?since=${page.next}&limit=7`);
    }
    expect(seen).toEqual(engine.journal.entries);
    expect((await api.get("journal?type=click")).entries).toMatchObject([{ element: "OkButton" }]);
  });

  it("gives findings, or says that lint is off", async () => {
    const { api } = await inspectedEngine({ lint: true });
    await api.post("batch", { requests: [{ command: "ui.element", params: { NAME: "OkButon" } }] });
    expect((await api.get("findings")).findings).toMatchObject([{ message: expect.stringContaining("OkButton") }]);
    expect((await api.get("state")).findings).toBe(1);

    const without = (await inspectedEngine()).api;
    expect(await without.get("findings")).toEqual({ status: 409, error: "lint is off; start with --lint warn" });
  });

  it("sets and clears a fault", async () => {
    const { api } = await inspectedEngine();
    expect((await api.post("faults", { fault: "crlf" })).unfired).toEqual(["crlf"]);
    expect((await api.post("batch", { requests: [VIRTUAL] })).text).toMatch(/^ID: 1\r\n/);
    expect((await api.get("faults")).unfired).toEqual([]);
    await api.post("faults", { fault: "exit-pending" });
    await api.delete("faults");
    expect((await api.post("batch", { requests: [VIRTUAL] })).answers).toHaveLength(1);
  });

  it("starts afresh on reset", async () => {
    const { api } = await inspectedEngine();
    const { version } = (await api.get("state")).windows[0];
    await api.post("batch", { requests: [VIRTUAL, CLICK_OK] });
    const state = await api.post("reset");
    expect(state).toMatchObject({ run: 2, frame: 0, windows: [{ mode: "physical" }] });
    expect(state.windows[0].version).not.toBe(version);
    expect((await rowNamed(api, "Clicks")).text).toBe("Ready pressed: 0");
    expect((await api.get("journal?type=click")).entries).toEqual([]);
  });
});

describe("a mistake in a request", () => {
  const key = (name) => ({ kind: "key", key: name, down: true });

  it.each([
    ["step", { frame: 2 }, "body.frame is not a known field"],
    ["step", { frames: "2" }, "body.frames must be integer"],
    ["step", { frames: 1e9 }, "body.frames must be <= 36000"],
    ["step", { frames: 1, ms: 1 }, "give body.frames or body.ms, not both"],
    ["step", [], "body must be object"],
    ["batch", {}, "give either body.text or body.requests"],
    ["batch", { text: "ID: 1\nCMD: fps\n" }, "it needs a === line"],
    ["batch", { requests: [VIRTUAL, {}] }, "body.requests.1.command is required"],
    ["batch", { requests: [{ command: "fps", params: { N: [] } }] }, "body.requests.0.params.N must be string,number"],
    ["batch", { requests: [{ command: "cmd", params: { TEXT: "a\n===" } }] }, "TEXT cannot hold a line break"],
    ["input", { events: [{ kind: "tap" }] }, "body.events.0.kind must be one of: move, button, wheel, key, text"],
    ["input", { events: [{ kind: "move", x: 1 }] }, "body.events.0.y is required"],
    ["input", { events: [key("A"), key("constructor")] }, "body.events.1.key is not the name of a key"],
    ["faults", { fault: "crfl" }, 'unknown fault "crfl"'],
    ["step?frames=10", {}, "query.frames is not a known field"],
    ["reset", { hard: true }, "body.hard is not a known field"],
  ])("to %s, %j, is named and changes nothing", async (path, body, error) => {
    const { engine, api } = await inspectedEngine();
    expect(await api.post(path, body)).toEqual({ status: 400, error: expect.stringContaining(error) });
    expect([engine.engine.frameNum, engine.engine.hasInputWaiting]).toEqual([0, false]);
  });

  it.each([
    ["journal?since=-1", 400, "query.since must be a whole number"],
    ["pick?x=1&y=up", 400, "query.y must be a number"],
    ["tree?windwo=Main", 400, "query.windwo is not a known field"],
    ["state?window=Main", 400, "query.window is not a known field"],
    ["tree?window=Pit", 404, "there is no open window Pit; the open ones are: Main"],
    ["element?id=__proto__", 404, "no element has the id __proto__; take one from tree or pick"],
  ])("to %s is named", async (path, status, error) => {
    const { api } = await inspectedEngine();
    expect(await api.get(path)).toEqual({ status, error });
  });

  it.each([
    ["application/x-www-form-urlencoded", '\uFEFF{"frames": 3}\r\n', 200, '"frame":3'],
    ["json", '{"frames": 3}', 200, '"frame":3'],
    ["", "\r\n", 200, '"frame":1'],
    ["application/json", "", 200, '"frame":1'],
    ["application/json", "{frames: 3}", 400, "the body is not JSON in UTF-8"],
    ["application/json", Buffer.from('\uFEFF{"frames": 3}', "utf16le"), 400, "the body is not JSON in UTF-8"],
  ])("is not made of a Content-Type: %s, %j", async (type, body, status, words) => {
    const { api } = await inspectedEngine();
    const answer = await rawRequest(`${api.address}api/step`, {
      method: "POST",
      headers: { "content-type": type },
      body,
    });
    expect(answer).toMatchObject({ status, text: expect.stringContaining(words) });
  });

  it("is a body past the limit", async () => {
    const { api } = await inspectedEngine();
    const headers = { "content-type": "application/json", "content-length": 2 ** 26 + 1 };
    const answer = await rawRequest(`${api.address}api/batch`, { method: "POST", headers });
    expect(answer).toMatchObject({ status: 413, text: '{"error":"the body is over the limit of 64 MB"}' });
  });
});
