import { join } from "node:path";
import { expect, it } from "vitest";
import { check, createEngine, createHost } from "../../index.ts";
import { conformance } from "../conformance/support/cli.ts";
import { inspectedEngine } from "../inspector/support.ts";
import { folderWith } from "../support/command.ts";
import { blocksOf, PAGES } from "../support/pages.ts";

// The examples that are neither commands nor programs. Those are in commands.slow.test.ts.

const appWith = (files, scenes, more = {}) =>
  folderWith({ ...files, "app.json": JSON.stringify({ windows: [{ scenes }], ...more }) });

it("knows of every such example, so that a new one gets a test", () => {
  const pagesWith = (language) =>
    PAGES.filter((page) => blocksOf(page, language).length > 0).map((page) => page.slice(5, -3));
  expect(
    Object.fromEntries(["", "xml", "css", "json", "ini", "python"].map((kind) => [kind, pagesWith(kind)])),
  ).toEqual({
    "": ["cases", "plugins", "robot"],
    xml: ["fake-game", "templates"],
    css: ["lss"],
    json: ["capture", "fake-game", "http-api", "journal"],
    ini: ["conformance"],
    python: ["http-api"],
  });
});

it.each([
  ["ui-preview", 0],
  ["robot", 1],
])("the %s case passes", async (protocol, index) => {
  const folder = folderWith({ "example.txt": blocksOf("docs/cases.md", "")[index] });
  expect((await conformance(protocol, folder)).closing).toBe("1 passed, 0 failed");
});

it("the list of known failures names cases, and is stale for a host that passes them", async () => {
  const list = join(folderWith({ "known.txt": blocksOf("docs/conformance.md", "ini")[0] }), "known.txt");
  const { status, stdout } = await conformance("ui-preview", "layout/aspect-ratio", "--known-failures", list);
  expect(status).toBe(1);
  expect(stdout).toContain("layout/aspect-ratio");
  expect(stdout).not.toContain("repairs");
});

it("the template and the stylesheet draw a shop", async () => {
  await using host = await createHost();
  const [xml] = blocksOf("docs/templates.md", "xml");
  const [lss] = blocksOf("docs/lss.md", "css");
  await host.client.file("theme.lss", "");
  await host.client.load("Card", { xml: '<div class="card"><h3>{name}</h3><slot/></div>', lss });
  await host.client.load("Shop", { xml });
  await host.client.model("Card", { sold: false });
  await host.client.model("Shop", { title: "Tools", gold: 3, items: [{ id: "axe", name: "Axe", price: 5 }] });
  await host.client.show("Shop");
  const { ops, events } = await host.client.frame(0);
  expect(ops.flatMap(({ text }) => text ?? [])).toEqual(["Tools", "Axe", "Too dear"]);
  expect(events.filter(({ kind }) => kind === "err")).toEqual([]);
});

it("the menus work", async () => {
  const xml = `<div>${blocksOf("docs/fake-game.md", "xml").at(-1)}<label id="File">{file}</label></div>`;
  const app = appWith({ "Menu.xml": xml }, [{ name: "Menu", model: { file: "", undone: 0 } }]);
  expect(check(app).mistakes).toEqual([]);
  await using game = await createEngine({ app });
  await game.client.click("Bar\\Edit\\Recent_files\\notes_txt");
  await game.client.waitFor("File", { caption: "notes" });
});

it("the reactions are played", async () => {
  const files = {
    "reactions.json": blocksOf("docs/capture.md", "json")[0],
    "Form.xml": `<div><input id="NameEdit" type="text"/><button id="Save">Save</button>
      <label id="Status">None</label><label id="Saves">0</label></div>`,
    "Menu.xml": "<div/>",
    "NameNeeded.xml": "<div/>",
  };
  const scenes = [{ name: "Form" }, { name: "Menu" }, { name: "NameNeeded", fullscreen: false }];
  await using game = await createEngine({ app: appWith(files, scenes, { reactions: "reactions.json" }) });
  await game.client.fill("NameEdit", "Ada");
  await game.client.click("Save");
  expect((await game.client.element("Status")).caption).toBe("Saved Ada");
  await game.client.waitForScene("Menu");
});

it("the batch gets the answers beside it, and its journal has the fields shown", async () => {
  const rows = blocksOf("docs/robot.md", "")[0].split("\n");
  const column = (start, end?) => rows.map((row) => row.slice(start, end).trim()).filter(Boolean);
  await using game = await createEngine({ journal: true });
  const answers = await game.send(`${column(0, 22).join("\n")}\n`);
  for (const line of column(22).filter((each) => each !== "…")) expect(answers).toContain(line);
  const request = JSON.parse(blocksOf("docs/journal.md", "json")[0].split("\n")[1]);
  expect(Object.keys(game.journal.ofType("request")[0])).toEqual(Object.keys(request));
});

it("the HTTP API takes the input events", async () => {
  const { api } = await inspectedEngine();
  expect(await api.post("input", JSON.parse(blocksOf("docs/http-api.md", "json")[0]))).toMatchObject({
    status: 200,
    ignored: false,
  });
});
