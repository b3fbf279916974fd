import { existsSync, readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createEngine } from "../../../kit/library/create-engine.ts";
import { createHost } from "../../../kit/library/create-host.ts";
import { EngineViewer } from "../../../kit/trace/engine-viewer.ts";
import { applyPatch, makePatch } from "../../../kit/trace/list-patch.ts";
import { STORE_LIMITS } from "../../../kit/trace/store.ts";
import { Tracer } from "../../../kit/trace/tracer.ts";
import { PILL, sendAll, smallApp } from "../../inspector/support.ts";
import { batchOf, readTrace, tracedGame, traceIn, tracePath } from "./support.ts";

const CLICK_OK = "mouse.click X=512 Y=336";
const asJson = (value) => JSON.parse(JSON.stringify(value));

describe("a game's trace", () => {
  it("has each request of a batch with the windows as that request left them, and what it changed", async () => {
    const { game, read } = await tracedGame();
    await game.send(
      batchOf(CLICK_OK, "ui.element NAME=Clicks", CLICK_OK, "mouse.click X=200 Y=120", "key.type TEXT=Al"),
    );
    const { requests, element, changes, after } = await read();
    const captions = await Promise.all(requests.map(async (each) => (await element(each, "Clicks")).row.text.at(-1)));
    expect(captions).toEqual(["1", "1", "2", "2", "2"]);
    expect(await changes(requests[1])).toEqual([]);
    expect(await changes(requests[2])).toEqual(["Clicks caption: Ready pressed: 1 > Ready pressed: 2"]);
    expect(await changes(requests[4])).toContain("NameEdit text:  > Al");
    expect((await after(requests[2]))[0].state.pointer).toEqual({ x: 512, y: 336 });
  });

  it("shows a menu opening, and the line that the keys have reached", async () => {
    const lines = '<menuitem id="Open">Open</menuitem><menuitem id="Save">Save</menuitem>';
    const app = smallApp({
      "Menu.xml": `<div><menubar id="Bar"><menu id="File" caption="File">${lines}</menu></menubar></div>`,
    });
    const { game, read } = await tracedGame({ app, dialect: "latest" });
    await game.send(batchOf("mouse.click X=15 Y=10", "key.tap KEY=Down", "key.tap KEY=Down"));
    const { requests, changes } = await read();
    expect(await changes(requests[0])).toContain("File_Menu visible: false > true");
    expect(await changes(requests[2])).toContain("File_Menu current: Open > Save");
  });

  it("shows a lost click at its own moment, though the batch goes on", async () => {
    const { game, read } = await tracedGame();
    await game.send(batchOf("mouse.click X=800 Y=345", CLICK_OK));
    const { moments, after } = await read();
    const lost = moments.find(({ entry }) => entry.type === "click-lost");
    expect((await after(lost))[0].state.pointer).toEqual({ x: 800, y: 345 });
  });

  it("goes on through resets, and puts each moment under its mark", async () => {
    const { game, read } = await tracedGame();
    await game.send(batchOf("understudy.mark NAME=first", CLICK_OK));
    await game.send(batchOf("understudy.reset", "understudy.mark NAME=second", "ui.element NAME=Clicks"));
    await game.reset();
    await game.send(batchOf(CLICK_OK));
    const { requests, element } = await read();
    const seen = await Promise.all(
      requests.map(async (each) => `${each.mark.text} ${(await element(each, "Clicks")).row.text.at(-1)}`),
    );
    expect(seen).toEqual(["first 0", "first 1", "first 0", "second 0", "second 0", "second 1"]);
  });

  it.each(["spec", "engine", "latest"])(
    "equals a fresh look after any request, and changes no answer, in %s",
    async (dialect) => {
      const point = fc.constantFrom(
        [512, 336],
        [200, 120],
        [250, 205],
        [512, 428],
        [512, 474],
        [400, 300],
        [600, 380],
        [9, 9],
      );
      const request = fc.oneof(
        fc
          .tuple(fc.constantFrom("click", "move", "down", "up"), point)
          .map(([verb, [x, y]]) => `mouse.${verb} X=${x} Y=${y}`),
        fc.constantFrom(
          "key.type TEXT=ab",
          "key.tap KEY=Tab",
          "key.tap KEY=Left",
          "key.tap KEY=Escape",
          "mouse.wheel DELTA=-120",
        ),
        fc.constantFrom(
          "ui.tree",
          "window.resize W=800 H=600",
          "cmd TEXT=Status.visible=false",
          "cmd TEXT=Buttons.x=40",
        ),
      );
      const law = fc.asyncProperty(fc.array(request, { minLength: 8, maxLength: 16 }), async (sent) => {
        const [traced, plain] = await Promise.all(
          [{ trace: true }, {}].map((own) => createEngine({ dialect, virtual: true, ...own })),
        );
        const viewer = new EngineViewer(traced);
        const looks = [];
        traced.onEngineEvent(({ type }) => {
          const whole = (view) => [view.picture().ops, view.elements().map((each) => [each.row(), each.details()])];
          if (type === "answer") looks.push(asJson(viewer.windows().map(whole)));
        });
        for (const each of sent) expect(await traced.send(batchOf(each))).toBe(await plain.send(batchOf(each)));
        const { requests, after } = await readTrace(asJson((await traced.tracer()).trace));
        for (const [at, moment] of requests.entries()) {
          const recorded = (await after(moment)).map(({ ops, elements }) => [ops, elements.map(Object.values)]);
          expect(recorded).toEqual(looks[at]);
        }
        await Promise.all([traced.dispose(), plain.dispose()]);
      });
      await fc.assert(law, { seed: 18, numRuns: 4, endOnFailure: true });
    },
  );

  it("of a long run drops old stretches, spares those with a mistake, and counts what went", async () => {
    const game = await createEngine({ journal: true, virtual: true });
    const limits = { ...STORE_LIMITS, entries: 5000, chapterCharacters: 20_000 };
    const tracer = new Tracer(game, { describe: () => ({}), windows: () => [] }, true, limits);
    for (let at = 0; at < 4000; at++) await game.send(batchOf(at === 700 ? "dance" : "fps"));
    await game.dispose();
    const { gaps, moments, requests, after } = await readTrace(tracer.trace);
    expect(moments.length).toBeLessThan(5000);
    expect(gaps.reduce((sum, gap) => sum + gap.requests, requests.length)).toBe(4000);
    expect(gaps.map(({ mistakes }) => mistakes)).toEqual([0, 0]);
    const mistakes = moments.filter(({ isMistake }) => isMistake);
    expect([mistakes.map(({ text }) => text), await after(mistakes[0])]).toEqual([["dance"], []]);
  });
});

it("a host's trace has each frame, and changes no reply", async () => {
  const path = tracePath();
  const [host, plain] = [await createHost({ trace: path }), await createHost()];
  const story = [...PILL, "input pointer 5 5 1", "frame 1", "input pointer 5 5 0", "frame 2", "frame 3", "tree"];
  expect(await sendAll(host, story)).toEqual(await sendAll(plain, story));
  await host.dispose();
  const { requests, after } = await readTrace(traceIn(path));
  const drawn = async (moment) => (await after(moment))[0]?.ops.find(({ kind }) => kind === "text").text;
  expect(await Promise.all([0, 4, 9].map((at) => drawn(requests[at])))).toEqual([undefined, "Go 0", "Go 1"]);
});

describe("the file", () => {
  it("is written on request, in a new folder, and only if there is a recording", async () => {
    const path = `${tracePath()}.d/a.html`;
    await expect((await createHost()).saveTrace(path)).rejects.toThrow("pass { trace: true }");
    const { game } = await tracedGame({ trace: true });
    await game.dispose();
    expect(existsSync(path)).toBe(false);
    await game.saveTrace(path);
    expect(traceIn(path).summary.title).toBe("demo");
  });

  it("replaces an earlier trace, but not after a start that fails, and never another file", async () => {
    const { game, path } = await tracedGame();
    await game.dispose();
    const earlier = readFileSync(path, "utf8");
    await expect(createEngine({ trace: path, faults: ["window-closes=Nowhere"] })).rejects.toThrow("no such window");
    expect(readFileSync(path, "utf8")).toBe(earlier);
    await (await createHost({ trace: path })).dispose();
    expect(traceIn(path).summary.kind).toBe("host");
    writeFileSync(path, "<!doctype html><p>my page</p>");
    await expect(createEngine({ trace: path })).rejects.toThrow("it exists and is not a trace");
    expect(readFileSync(path, "utf8")).toContain("my page");
  });
});

describe("a list's patch", () => {
  const items = (numbers) => numbers.map((value) => ({ value }));
  const isSame = (a, b) => a.value === b.value;

  it("gives back any list", () => {
    const list = fc.array(fc.nat(8), { maxLength: 80 }).map(items);
    const law = fc.property(list, list, (before, after) => {
      expect(applyPatch(before, makePatch(before, after, isSame))).toEqual(after);
    });
    fc.assert(law, { seed: 18 });
  });

  it("holds only the new items, however far apart they are and however many went", () => {
    const before = items([...Array(1000).keys()]);
    const after = before.toSpliced(900, 1, { value: -1 }).toSpliced(400, 300).toSpliced(5, 0, { value: -2 });
    expect(makePatch(before, after, isSame)).toEqual([
      [0, 5],
      { value: -2 },
      [5, 395],
      [700, 200],
      { value: -1 },
      [901, 99],
    ]);
  });
});
