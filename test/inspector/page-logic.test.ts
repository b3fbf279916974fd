import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { keyNamed } from "../../engine/input/keys.ts";
import { matching, outlineOf, unfolded } from "../../inspector/outline.ts";
import { send } from "../../inspector/page/console/send.ts";
import { MomentList } from "../../inspector/page/journal/moments.ts";
import { outcomesIn } from "../../inspector/page/journal/outcome.ts";
import { keyAt } from "../../inspector/page/stage/key-names.ts";
import { PhysicalInput } from "../../inspector/page/stage/physical-input.ts";
import { scratchFolder } from "../support/bins.ts";
import { inspectedEngine, inspectedHost } from "./support.ts";

/** Resolves the page's relative addresses, as a browser would. */
function pageAt({ address }) {
  const { fetch } = globalThis;
  vi.stubGlobal("fetch", (path, init) => fetch(new URL(path, address), init));
  onTestFinished(() => vi.unstubAllGlobals());
}

function momentsOf(entries) {
  const list = new MomentList();
  list.add({ entries, gaps: [] });
  return list.moments;
}

describe("the console", () => {
  it.each([
    ["cmd TEXT=a + b  N=2", { TEXT: "a + b", N: "2" }],
    ['cmd TEXT="x y=2" N=', { TEXT: "x y=2", N: "" }],
    ["ID: 4\nCMD: cmd\nTEXT: x=1", { TEXT: "x=1" }],
    ["ID: 4\nCMD: cmd\nTEXT: x=1\n===", { TEXT: "x=1" }],
  ])("reads %j as one request", async (typed, params) => {
    const { engine, api } = await inspectedEngine();
    pageAt(api);
    await send("engine", typed, true);
    expect(engine.journal.ofType("request").map((request) => request.params)).toEqual([params]);
  });

  it("shows each answer, and why nothing was sent", async () => {
    pageAt((await inspectedEngine()).api);
    expect(await send("engine", "fps\n\nui.element", true)).toMatchObject([
      { ok: true, heading: "fps: OK" },
      { ok: false, heading: expect.stringMatching(/^ui.element: ERROR /) },
    ]);
    expect((await send("engine", "ui.tree 2", true))[0].heading).toBe("write a parameter as KEY=VALUE, not 2");
  });

  it("sends a host its lines as they are", async () => {
    pageAt((await inspectedHost()).api);
    expect((await send("host", "hello\ntree", true)).map(({ ok }) => ok)).toEqual([true, false]);
    expect((await send("host", "quit", true))[0].heading).toContain("only the studio can send quit");
  });
});

describe("the journal's lines", () => {
  it("join an engine's answers to their requests, and pick out trouble", async () => {
    const { engine } = await inspectedEngine({ virtual: true });
    await engine.send("ID: 1\nCMD: mouse.click\nX: 512\nY: 336\n---\nID: 1\nCMD: dance\n===\n");
    const moments = momentsOf(engine.journal.entries).filter((moment) => !moment.isRoutine);
    const said = moments.filter(({ entry }) => ["request", "answer", "click"].includes(entry.type));
    expect(said.map(({ text, outcome }) => [text.trim(), outcome])).toEqual([
      ["mouse.click X=512 Y=336", "OK"],
      ["dance", "ERROR"],
      ["OkButton", undefined],
    ]);
    expect(moments.filter(({ isTrouble }) => isTrouble)).toEqual([said[1]]);
  });

  it("do not call an answer OK while it is half-written", async () => {
    const dir = scratchFolder();
    const { engine, api } = await inspectedEngine({ dir, clock: "fast", faults: ["half-written=600000"] });
    await engine.send("ID: 1\nCMD: fps\n===\n");
    writeFileSync(join(dir, "robot_in.txt"), "ID: 2\nCMD: fps\n===\n");
    const outcomes = async () => {
      const [state, moments] = [await api.get("state"), momentsOf(engine.journal.entries)];
      return moments.filter(({ entry }) => entry.type === "request").map(outcomesIn(moments, state));
    };
    await expect.poll(outcomes, { timeout: 10_000 }).toEqual(["OK", "held by half-written"]);
    await api.delete("faults");
    expect(await outcomes()).toEqual(["OK", "OK"]);
  });

  it("do the same for a host", async () => {
    const { host } = await inspectedHost();
    for (const line of ['load A "<oops/>" ""', "tree"]) await host.send(line);
    expect(momentsOf(host.journal.entries).map(({ tone, outcome }) => [tone, outcome])).toEqual([
      ["accent", "ok"],
      ["bad", undefined],
      ["bad", "fail"],
    ]);
  });
});

it("folds and searches a tree", () => {
  const rows = ["a", " b", "  c", " d", "  e"].map((line) => {
    const id = line.trim();
    return {
      id,
      depth: line.length - 1,
      name: id,
      type: "",
      classes: [],
      text: id === "c" ? "Zażółć" : "",
      visible: id !== "b",
    };
  });
  const outline = outlineOf(rows);
  const ids = (branches) => branches.map(({ row }) => row.id).join("");
  expect(ids(unfolded(outline, ({ shown }) => shown))).toBe("abde");
  expect(ids(matching(outline, "ŻÓŁ"))).toBe("c");
  expect(outline.get("c")).toMatchObject({ shown: false, hasChildren: false, parent: { row: { id: "b" } } });
});

describe("a person's input", () => {
  it("names keys as the engine does", () => {
    const codes = "KeyA Digit1 Numpad7 NumpadAdd ArrowUp ShiftRight Backquote BracketLeft F12 Space".split(" ");
    expect(codes.map((code) => keyNamed(keyAt(code)).name).join(" ")).toBe("A 1 Num7 Num+ Up RShift ~ [ F12 Space");
    expect([keyAt("F13"), keyAt("constructor")]).toEqual([undefined, undefined]);
  });

  it("keeps its order, skips stale moves, and is let go of with the focus", async () => {
    const sent = [];
    const input = new PhysicalInput(async (events) => sent.push(...events));
    const key = (code, character, ctrlKey) => input.pressKey({ code, key: character, ctrlKey, getModifierState() {} });
    for (const x of [1, 2, 3]) input.point({ x, y: 0 }, 0);
    input.point({ x: 4, y: 0 }, 2);
    key("KeyA", "ą", false);
    input.releaseKey({ code: "KeyA" });
    key("KeyS", "s", true);
    for (const deltaY of [60, 60]) input.turnWheel({ deltaY, deltaMode: 0 });
    input.releaseAll();
    await expect
      .poll(() => sent.map((event) => Object.values(event).join(" ")))
      .toEqual([
        ...["move 1 0", "move 4 0", "button right true", "key A true", "text ą", "key A false", "key S true"],
        ...["wheel -120", "key S false", "button right false"],
      ]);
  });
});
