import { expect, it } from "vitest";
import { inspectedHost, PILL, sendAll, sizeOf } from "./support.ts";

const details = (api, { id }) => api.get(`element?${new URLSearchParams({ id })}`);
const load = (xml, lss = "") => [`load A ${JSON.stringify(xml)} ${JSON.stringify(lss)}`, "show A", "frame"];

async function lookAtEverything(api) {
  const { elements = [] } = await api.get("tree");
  const paths = ["state", "journal?brief=true", "pick?x=5&y=5", "faults", "commands"];
  await Promise.all([api.png(), ...paths.map(api.get), ...elements.map((row) => details(api, row))]);
}

it("has nothing to show before the first frame", async () => {
  const { api } = await inspectedHost();
  expect(await api.get("state")).toMatchObject({ kind: "host", windows: [], frame: null });
  expect(await api.get("tree")).toEqual({ status: 404, error: expect.stringContaining("there is no frame yet") });
});

it("shows the last frame's picture, tree, box and rules", async () => {
  const { host, api } = await inspectedHost();
  await sendAll(host, [...PILL, "viewport 50 50"]);
  expect(await api.get("state")).toMatchObject({ title: "Pill", windows: [{ width: 400, height: 200 }] });
  expect(sizeOf(await api.png())).toEqual([400, 200]);
  expect((await api.get("tree?window=Main")).status).toBe(404);

  const row = (await api.get("tree")).elements.find(({ name }) => name === "Go");
  expect(row).toMatchObject({ type: "button.pill", box: { x: 0, y: 0, w: 100, h: 40 } });
  expect((await api.get("pick?x=50&y=20")).id).toBe(row.id);
  const { fields, rules, source } = await details(api, row);
  expect(source).toEqual({ file: "Pill.xml", line: 2 });
  expect(fields).toContainEqual({ name: "padding", value: "4 8 4 8" });
  expect(rules.slice(-2).map(({ file, line, selector }) => `${file}:${line} ${selector}`)).toEqual([
    "Pill.lss:2 .pill",
    'Pill.xml:2 style="…"',
  ]);
});

it.each(["spec", "engine"])("never changes what the studio sees, in the %s dialect", async (dialect) => {
  const story = [
    ...PILL,
    ...["input pointer 5 5 1", "frame 1", "input pointer 5 5 0", "input key tab", "frame 2", "frame 3", "rules Go"],
    ...load('<div><img src="gone.png"/><p>{f()}</p><oops/></div>', "p { colr: red; }"),
    ...["frame", "tree", "show Pill", "tree", "frame 4"],
  ];
  const options = { dialect, faults: ["unknown-style"], lint: true };
  const alone = (await inspectedHost(options)).host;
  const { host, api } = await inspectedHost(options);
  for (const line of story) {
    expect(await host.send(line)).toBe(await alone.send(line));
    await lookAtEverything(api);
  }
  expect(host.journal.entries).toEqual(alone.journal.entries);
  expect(host.unfiredFaults).toEqual(["unknown-style"]);
});

it("shows a text field's caret", async () => {
  const { host, api } = await inspectedHost({ dialect: "latest" });
  await sendAll(host, [...load('<div><input id="Pin" type="text" value="4711"/></div>'), "input key tab", "frame"]);
  await sendAll(host, ["input key left", "frame", "frame"]);
  const { elements } = await api.get("tree");
  const pin = await details(
    api,
    elements.find(({ name }) => name === "Pin"),
  );
  expect(Object.fromEntries(pin.state.map(Object.values))).toMatchObject({
    value: "4711",
    focused: "true",
    caret: "0",
  });
});

it("tells elements apart where the engine dialect repeats a key", async () => {
  const { host, api } = await inspectedHost({ dialect: "engine" });
  await sendAll(host, load('<div><each in="{range(3)}" key="same"><div>x</div></each></div>'));
  const ids = (await api.get("tree")).elements.map(({ id }) => id);
  expect([ids.length, new Set(ids).size]).toEqual([8, 8]);
});

it("picks a popover over what follows it, and nothing that is scrolled out of sight", async () => {
  const { host, api } = await inspectedHost();
  const xml = `<div><div id="Pop" popover="1" position="absolute" left="0" top="0" width="20" height="20"/>
    <scroll id="List" position="relative" width="50" height="50"><div id="Long" width="40" height="500"/></scroll></div>`;
  await sendAll(host, load(xml));
  const { elements } = await api.get("tree");
  const names = [];
  for (const y of [10, 40, 200]) {
    const { id } = await api.get(`pick?x=10&y=${y}`);
    names.push(elements.find((row) => row.id === id).name);
  }
  expect(names).toEqual(["Pop", "Long", ""]);
});

it.each([
  ["16000 8000", [4096, 2048]],
  ["10.5 0.2", [11, 1]],
])("paints a viewport of %s", async (viewport, size) => {
  const { host, api } = await inspectedHost();
  await sendAll(host, [`viewport ${viewport} 1`, ...load("<p>x</p>")]);
  expect(sizeOf(await api.png())).toEqual(size);
});

it("answers a batch of lines, but leaves quit to the studio", async () => {
  const { host, api } = await inspectedHost();
  expect((await api.post("batch", { lines: ["hello", "dance"] })).replies).toEqual([
    ['ok ui-preview 1 "" ""'],
    ['fail "unknown request dance"'],
  ]);
  expect((await api.post("batch", { lines: ["hello", " quit\r"] })).error).toBe(
    "body.lines.1: only the studio can send quit",
  );
  expect((await api.post("batch", { lines: ["hello\nquit"] })).error).toContain("body.lines.0 holds a line break");
  await host.send("quit");
  expect(await api.post("batch", { lines: ["hello"] })).toEqual({ status: 409, error: "the host has ended" });
});

it("cuts long entries short when asked to, keeping the terminal line", async () => {
  const { host, api } = await inspectedHost();
  await sendAll(host, [...load(`<div><each in="{range(300)}"><p>x</p></each></div>${" ".repeat(3000)}`), "tree"]);
  const { entries } = await api.get("journal?brief=true");
  expect([entries[0].line.length, entries[0].cut, entries[1].cut]).toEqual([2001, true, undefined]);
  expect(entries.at(-1).lines.slice(-2)).toEqual(["… 204 more", "ok"]);
});
