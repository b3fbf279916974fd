import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startInspector } from "../../inspector/index.ts";
import { createEngine } from "../../kit/library/create-engine.ts";
import { RelayedGame } from "../../kit/relay/relayed-game.ts";
import { RelayedHost } from "../../kit/relay/relayed-host.ts";
import { batchOf, readTrace, traceIn, tracePath } from "../kit/trace/support.ts";
import { LUDIC_UI_PREVIEW, scratchFolder } from "../support/bins.ts";
import { apiAt, PILL, sendAll, sizeOf } from "./support.ts";

const CLICK_OK = "mouse.click X=512 Y=336";

async function inspected(session) {
  const inspector = await startInspector(await session.start(), 0);
  onTestFinished(() => session.close().then(inspector.close));
  return apiAt(inspector.address);
}

/** The other game is one of our engines, but it is reached only through its two files. */
async function relayedGame(options = {}) {
  const dir = scratchFolder();
  const other = await createEngine({ dir, dialect: "engine", virtual: true, journal: true, faults: ["crlf"] });
  onTestFinished(() => other.dispose());
  const relay = new RelayedGame({ target: { dir }, dialect: "engine", journal: true, ...options });
  return { other, relay, api: await inspected(relay) };
}

const commandsOf = (session) => session.journal.ofType("request").map(({ command }) => command);

describe("in front of another game", () => {
  it("asks nothing until someone looks, and then shows its tree, picture and fields", async () => {
    const { other, relay, api } = await relayedGame();
    await relay.send(batchOf(CLICK_OK));
    expect(commandsOf(other).filter((command) => command !== "scenes")).toEqual(["mouse.click"]);

    const { elements } = await api.get("tree");
    const own = [];
    const list = (widget, depth) =>
      own.push([widget.name, depth]) && widget.children.map((child) => list(child, depth + 1));
    for (const root of other.engine.window().widgets()) list(root, 0);
    expect(elements.map(({ name, depth }) => [name, depth])).toEqual(own);
    expect(sizeOf(await api.png())).toEqual([1024, 768]);
    expect((await api.get("pick?x=512&y=336")).id).toBe("OkButton");
    expect((await api.get("element?id=Clicks")).fields).toContainEqual({ name: "caption", value: "Ready pressed: 1" });
    expect(await api.get("state")).toMatchObject({ clock: "target", windows: [{ pointer: { x: 512, y: 336 } }] });
    expect(commandsOf(relay)).toEqual(["mouse.click"]);
  });

  it("gives a client its own answers while someone looks, and says what needs our own engine", async () => {
    const { relay, api } = await relayedGame();
    for (let count = 1; count <= 3; count++) {
      const [text] = await Promise.all([
        relay.send(batchOf(CLICK_OK, "ui.element NAME=Clicks")),
        api.get("element?id=Status"),
      ]);
      expect(text.match(/ID: .*|Ready pressed: \d/gm)).toEqual(["ID: 0", "ID: 1", `Ready pressed: ${count}`]);
    }
    expect(await api.post("step", { frames: 2 })).toEqual({
      status: 409,
      error: expect.stringContaining("own engine"),
    });
  });

  it("keeps an open page from slowing a busy client, and catches up when the client pauses", async () => {
    const { other, relay, api } = await relayedGame();
    vi.useFakeTimers({ toFake: ["performance"] });
    onTestFinished(() => vi.useRealTimers());
    vi.advanceTimersByTime(1);
    (await relay.tracer()).openPages++;
    const looks = () => commandsOf(other).filter((command) => command === "screenshot").length;
    await api.get("tree");
    const atFirst = looks();
    for (let count = 0; count < 3; count++) await relay.send(batchOf(CLICK_OK)).then(() => api.get("tree"));
    expect(looks()).toBe(atFirst);
    vi.advanceTimersByTime(500);
    expect((await api.get("tree")).elements.find(({ name }) => name === "Clicks").text).toBe("Ready pressed: 3");
  });

  it("a trace has the game after each batch that changed it, and stores only the tiles that differ", async () => {
    const trace = tracePath();
    const { relay } = await relayedGame({ trace });
    for (const request of [CLICK_OK, "ui.tree", CLICK_OK]) await relay.send(batchOf(request));
    await relay.close();
    const { requests, element, changes, files } = await readTrace(traceIn(trace));
    const counts = await Promise.all(requests.map(async (each) => (await element(each, "Clicks")).row.text.at(-1)));
    expect(counts).toEqual(["1", "1", "2"]);
    expect(await changes(requests[2])).toEqual(["Clicks caption: Ready pressed: 1 > Ready pressed: 2"]);
    expect((await changes(requests[0])).length).toBeLessThan(10);
    // One picture is 48 tiles.
    expect(Object.keys(files).length).toBeLessThan(60);
  });
});

it("in front of another host, shows and traces its frames, and changes no reply", async () => {
  const trace = tracePath();
  const host = new RelayedHost({ target: [process.execPath, LUDIC_UI_PREVIEW], dialect: "spec", trace });
  const api = await inspected(host);
  expect((await sendAll(host, PILL)).at(-1)).toMatch(/^frame 0\n.*"Go 0"\nend\nok\n$/s);
  const { id } = await api.get("pick?x=50&y=20");
  const { rules, fields } = await api.get(`element?${new URLSearchParams({ id })}`);
  expect([rules.at(-2).selector, fields.find(({ name }) => name === "padding").value]).toEqual([".pill", "4 8 4 8"]);
  expect(sizeOf(await api.png())).toEqual([400, 200]);

  await sendAll(host, ["input pointer 5 5 1", "frame 1", "input pointer 5 5 0", "frame 2", "frame 3"]);
  const counts = Array.from({ length: 40 }, (_, at) => at + 10);
  await Promise.all(counts.flatMap((n) => ["reset", `model Pill {"n": ${n}}`, "frame"].map((line) => host.send(line))));
  await host.close();
  const { requests, after } = await readTrace(traceIn(trace));
  expect(requests).toHaveLength(PILL.length + 5 + 3 * counts.length);
  const texts = async (moment) =>
    (await after(moment)).map(({ ops, elements }) => `${ops.at(-1).text}, ${elements.at(-1).row.text}`);
  const frames = requests.filter(({ text }) => text === "frame");
  expect((await Promise.all(frames.map(texts))).flat()).toEqual(counts.map((n) => `Go ${n}, Go ${n}`));
  const [{ state, ops, elements }] = await after(requests[PILL.length + 4]);
  expect([state.pointer, ops.at(-1).text, elements.at(-1).row.text]).toEqual([{ x: 5, y: 5 }, "Go 1", "Go 1"]);
});
