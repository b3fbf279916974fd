import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../../support/bins.ts";
import { runCommand } from "../../support/command.ts";
import { appFolder, DIALECTS, startGame } from "../game.ts";

/** What a capture must keep, as the game writes it. */
async function listings(robot) {
  const answers = await robot.sendBatch([["windows"], ["scenes"], ["ui.tree"]]);
  return answers.flatMap(({ lines }) => lines);
}

/** Captures a game, runs the result, and checks that it lists the same. */
async function mirror(game, dialect) {
  const out = join(scratchFolder(), "deep", "out");
  const before = await listings(game.robot);
  const printed = await runCommand("capture", "--dir", game.dir, out);
  expect(printed.status, printed.stderr).toBe(0);
  const copy = await startGame({ app: out, dialect });
  expect(await listings(game.robot)).toEqual(before);
  expect(await listings(copy.robot)).toEqual(before);
  await copy.robot.request("screenshot");
  expect(copy.problems).toEqual([]);
  return { ...copy, ...printed, out };
}

const oneScene = (xml, window) => appFolder([{ name: "Main" }], { "Main.xml": xml }, window);

describe.each(DIALECTS)("from the %s dialect", (dialect) => {
  it("mirrors the demo with working widgets, and with the same parents", async () => {
    const { out, stderr, robot } = await mirror(await startGame({ dialect }), dialect);
    expect(stderr).toMatch(/^(\w+: (\d+) of \2 elements\n)+$/);
    expect(readFileSync(join(out, "TMainScene.xml"), "utf8")).toMatch(
      /^ {4}<button id="OkButton" [^>]*>Ready<\/button>$/m,
    );
    expect((await robot.click("OkButton")).focus).toBe("OkButton");
    expect(await robot.element("PowerBar")).toMatchObject({
      hint: "Drag, or turn the wheel",
      scroll: { pageSize: 20 },
    });
    const [original, copy] = [await startGame(), await startGame({ app: out })];
    expect(await listings(copy.robot)).toEqual(await listings(original.robot));
  });

  it("mirrors a game in mid-use: scrolled, with a pop-up open, or a dialog", async () => {
    const game = await startGame({ dialect });
    await game.robot.click("QuitButton");
    const { robot } = await mirror(game, dialect);
    expect((await robot.request("ui.hittest", { x: 0, y: 0 })).modal).toBe("ConfirmQuit");

    await game.robot.click("QuitNo");
    await game.robot.click("SettingsButton");
    const { left, top } = (await game.robot.element("Controls")).globalRect;
    await game.robot.request("mouse.wheel", { x: left + 9, y: top + 9, delta: -120 });
    await game.robot.click("QualityCombo");
    expect((await mirror(game, dialect)).stderr).toContain("Written as plain boxes");
  });
});

it("keeps any caption, name and hint", async () => {
  const piece = fc.constantFrom(
    ..."{ } ' \" < > & &amp; {a} 0 7 . - Ж 😀 false ]]> \\".split(" "),
    " ",
    "  ",
    "\t",
    "\u00a0",
  );
  const random = fc.sample(fc.array(piece, { minLength: 1, maxLength: 6 }), { seed: 3, numRuns: 150 });
  const captions = ["007", "1.50", "-", "0", " ", ...random.map((pieces) => pieces.join(""))];
  const model = { captions };
  const tags = ["label", "button", "div", "window", "select", "toggle"];
  const row = tags.map((tag) => `<${tag} id="${tag}{index}{item}." caption="{item}" title="{item}"/>`).join("");
  const app = appFolder([{ name: "Main", model }], { "Main.xml": `<div><each in="{captions}">${row}</each></div>` });
  const { robot } = await mirror(await startGame({ app }));
  expect((await robot.tree()).filter(({ name }) => name.startsWith("label")).map(({ caption }) => caption)).toEqual(
    captions,
  );
  expect((await robot.element("label0007.")).hint).toBe("007");
});

it("finds the parents of elements that share a name and a rectangle", async () => {
  const { tree } = fc.letrec((self) => ({
    tree: fc
      .tuple(
        fc.integer({ min: 1, max: 99 }),
        fc.oneof({ maxDepth: 7 }, fc.constant([]), fc.array(self("tree"), { maxLength: 3 })),
      )
      .map(([width, children]) => `<div id="_" position="absolute" width="${width}">${children.join("")}</div>`),
  }));
  const twins = '<div id="_"><div id="_"><div id="_"><div id="_"><div id="_"/></div></div></div></div>';
  const app = oneScene(`<div>${twins}${fc.sample(tree, { seed: 11, numRuns: 30 }).join("")}</div>`);
  const { out } = await mirror(await startGame({ app, dialect: "engine" }), "engine");
  expect(await listings((await startGame({ app: out })).robot)).toEqual(
    await listings((await startGame({ app })).robot),
  );
});

it("mirrors any nest of widgets, scaled, hidden and on fractions of a pixel", async () => {
  const tags = "div row label button toggle input select list scroll scrollbar group window img".split(" ");
  const extras = fc.subarray(
    [
      ..."hidden disabled resizable".split(" "),
      ...['scale="1.5"', 'padding="3.3 7"', 'width="33.3"', 'height="5"', 'position="absolute" right="-9.5"'],
      ...['id="_same"', 'caption="a&#10;b"', 'engine-class="TOwnListBox"', 'parent-clip="false"', 'order="-1"'],
    ],
    { maxLength: 3 },
  );
  const { widget } = fc.letrec((self) => ({
    widget: fc
      .tuple(
        fc.constantFrom(...tags),
        extras,
        fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(self("widget"), { maxLength: 4 })),
      )
      .map(
        ([tag, attributes, children]) =>
          `<${tag} ${attributes.join(" ")}>${children.join("")}<option>o</option></${tag}>`,
      ),
  }));
  const widgets = fc.sample(widget, { seed: 2, numRuns: 300 });
  const named = widgets.join("\n").replace(/<(list|scroll) /g, (opening, _tag, at) => `${opening}id="N${at}" `);
  await mirror(await startGame({ app: oneScene(`<div>${named}</div>`), dialect: "engine" }), "engine");
});

it("writes only plain file names, whatever the scenes are called", async () => {
  const names = ["../../up", "a/b", "A\\B", "C:", "NUL", "div", "Меню", "{x}", "__proto__", "x".repeat(300)];
  const scenes = [...names.map((name) => ({ name, ui: "Main" })), { name: "Loading", ui: false, zOrder: -1 }];
  const { out } = await mirror(await startGame({ app: appFolder(scenes, { "Main.xml": "<div><p>hi</p></div>" }) }));
  expect(readdirSync(join(out, ".."))).toEqual(["out"]);
  expect(readdirSync(out).filter((file) => /^[A-Z]\w{0,70}\.xml$/.test(file))).toHaveLength(names.length);
});

it.each([
  { width: 1600, height: 1300, dpi: 192, canvas: { width: 800, height: 600 } },
  { dpi: 192 },
  { dpi: 192, canvasDpi: 96 },
  { canvas: { width: 300, height: 600 }, fit: "fill", allowDistortion: true },
  { render: { width: 320, height: 200 }, fit: "integerScale" },
])("keeps the surface of %j", async (window) => {
  await mirror(await startGame({ app: oneScene('<div><p width="50%">hi</p></div>', window) }));
});

it("keeps stacking, and edges that follow the window", async () => {
  const xml = `<div>
    <div id="Top" position="absolute" inset="10" order="9"/>
    <button id="Corner" position="absolute" right="20" bottom="20" engine-class="TMyButton">x</button>
  </div>`;
  const game = await startGame({ app: oneScene(xml) });
  const copy = await mirror(game);
  for (const { robot } of [game, copy]) await robot.request("window.resize", { w: 500, h: 400 });
  expect(await listings(copy.robot)).toEqual(await listings(game.robot));
  expect((await copy.robot.request("ui.hittest", { x: 475, y: 375 })).name).toBe("Top");
});

it("leaves a folder that has files alone, and writes nothing when no game answers", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "notes.txt"), "mine");
  const full = await runCommand("capture", folder);
  expect([full.status, full.stderr]).toEqual([2, expect.stringContaining("it has files")]);
  const silent = await runCommand("capture", "--dir", folder, "--timeout", "20", join(folder, "out"));
  expect([silent.status, silent.stderr]).toEqual([2, expect.stringContaining("nothing took")]);
  expect(readdirSync(folder)).toEqual(["notes.txt"]);
});

it("keeps a scrolled box's range and place, whatever its bar is like", async () => {
  const rows = '<each in="{range(200)}"><label height="32">{item}</label></each>';
  const xml = `<div><scroll id="Box" height="320" scroll-top="3200">${rows}</scroll>
    <scroll id="Own" engine-class="TInventory" bar-id="Slider" bar-width="18" height="99" padding="5" scroll-top="50">${rows}</scroll>
    <list id="Lines" item-height="30" height="90" scroll-top="45"><each in="{range(9)}"><option>o</option></each></list></div>`;
  const { robot, stderr } = await mirror(await startGame({ app: oneScene(xml) }));
  expect(stderr).not.toContain("plain boxes");
  const bars = await Promise.all(["Box_scroll", "Slider", "Lines_scroll"].map((name) => robot.element(name)));
  expect(bars.map(({ scroll }) => [scroll.min, scroll.max, scroll.value])).toEqual([
    [0, 6400, 3200],
    [0, 6400, 50],
    [0, 270, 45],
  ]);
});

it("keeps a centred menu centred", async () => {
  const xml =
    '<div><div id="Menu" position="absolute" left="50%" top="50%" pivot="0.5,0.5" width="200" height="100"><p>hi</p></div></div>';
  const game = await startGame({ app: oneScene(xml) });
  const copy = await mirror(game);
  for (const { robot } of [game, copy]) await robot.request("window.resize", { w: 500, h: 400 });
  expect(await listings(copy.robot)).toEqual(await listings(game.robot));
  expect((await copy.robot.element("Menu")).anchors).toEqual({ left: 0.5, top: 0.5, right: 0.5, bottom: 0.5 });
});

it("gives no focus to a tool button", async () => {
  const { robot } = await mirror(
    await startGame({ app: oneScene('<div><button id="Cut" engine-class="TUIToolButton">x</button></div>') }),
  );
  expect((await robot.click("Cut")).focus).toBeUndefined();
});
