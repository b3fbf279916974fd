import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../../platform/package-path.ts";
import { folderWith, runCommand } from "../../support/command.ts";

async function check(files, ...args: string[]) {
  const folder = folderWith(files);
  const { status, stdout } = await runCommand("check", folder, ...args);
  return {
    status,
    lines: stdout
      .replaceAll(`${folder.replaceAll("\\", "/")}/`, "")
      .split("\n")
      .slice(0, -1),
  };
}

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>';

describe("check", () => {
  it("passes the demo and the conformance app", async () => {
    expect(await runCommand("check", packagePath("examples/demo"), packagePath("conformance/app"))).toMatchObject({
      status: 0,
      stdout: "",
    });
  });

  it("knows sibling components, natives, imports and keyframes of other sheets", async () => {
    const files = {
      "A.xml": '<div><B/><gauge/><if test="{a}"><p>x</p></if><else><p>y</p></else></div>',
      "A.lss":
        '@import "/kit/theme.lss"; @import "kit/theme.lss"; p { animation: pulse 1s; color: var(--ink); width: {w}; max-width: none }',
      "B.XML": "\uFEFF<p>b</p>\r\n",
      "kit/theme.lss": "@keyframes pulse { to { opacity: 0 } }",
      "node_modules/broken.xml": "<nope>",
    };
    expect(await check(files, "--native", "gauge")).toEqual({ status: 0, lines: [] });
  });

  it("finds a handler that a component never runs, and says what an unknown tag or property is near", async () => {
    const files = {
      "A.xml":
        '<div>\n<Card on-bye="a()" on-buy="a()" on-press="a()" on-mount="a()"/>\n<Crad/><p style="colour: red"/></div>',
      "Card.xml": '<button on-click="emit buy; emit click"/>',
    };
    expect((await check(files)).lines).toEqual([
      expect.stringMatching(/^A.xml:2:\d+: on-bye: <Card> has no emit bye, so this never runs; did you mean on-buy\?$/),
      expect.stringMatching(/^A.xml:3:1: <Crad>: .*; did you mean Card\?$/),
      expect.stringMatching(/colour: there is no such property; did you mean color\?$/),
    ]);
  });

  it("reads stylesheets as the dialect does", async () => {
    const files = { "A.lss": "p { border: 1px solid rgba(0, 0, 0, 0.5) }" };
    expect((await check(files)).status).toBe(0);
    expect((await check(files, "--dialect", "engine")).status).toBe(1);
  });

  it.each([
    ["<div>\n  <p>x</span>\n</div>", "2:7: </span> closes the <p> of line 2"],
    ["<div><p>x</p>", "1:1: <div> is never closed"],
    ['<div><if test="{a}">Yes</if></div>', "1:6: words alone inside <if> are dropped; put them in a <p>"],
    ["<p/><p/>", "1:5: a template has one root element: this one is dropped"],
    ["<div><style>p { gap: 1 }</style></div>", "1:6: <style> is ignored in a component's template"],
    ["<div><textarea/></div>", "1:6: <textarea>: there is no such element"],
    [
      "<div><Gone/></div>",
      "1:6: <Gone>: there is no such element, and no component of that name here or exported by an import",
    ],
    ["<if><p/></if>", '1:1: <if> needs a test="{...}"'],
    ['<div><each in="items"><p/></each></div>', '1:16: in="items" is plain text; put an expression in { }'],
    ["<div><else><p/></else></div>", "1:6: <else> follows no <if>, so it never shows"],
    ["<p id=10/>", "1:7: 10 is read as an attribute; put a value in quotes"],
    ["<p>a {1 +} b</p>", '1:6: <p> expected a name at 4 in "1 +"'],
    ['<p w="wide"/>', '1:7: w: "wide" is not a number, so it counts as 0'],
    ['<p style="gap: 1; colour: red"/>', "1:19: colour: there is no such property; did you mean color?"],
  ])("reports in %j", async (xml, mistake) => {
    expect(await check({ "A.xml": xml })).toEqual({ status: 1, lines: [`A.xml:${mistake}`] });
  });

  it.each([
    [".unused {\n  colour: {c} }", "2:3: colour: there is no such property; did you mean color?"],
    ["p { margin: 0 auto }", '1:5: margin: "auto" is not a number, so it counts as 0'],
    ["p { border-radius: 50% }", '1:5: border-radius: "50%" counts as 0: this property takes no percentage'],
    ["p { padding: 10% }", '1:5: padding: "10%" counts as 10px'],
    ["p { position: sticky }", '1:5: position: "sticky" counts as static'],
    ["p { align-items: baseline }", '1:5: align-items: "baseline" counts as start'],
    ["p { color: #12345g }", '1:5: color: "#12345g" has a digit that is not hexadecimal'],
    ["/* a */ p:visited { gap: 1 }", "1:9: :visited: there is no such pseudo-class here"],
    ["p { animation: gone 1s }", "1:5: animation gone: there is no @keyframes of that name"],
    ["@keyframes k { to { color: red } }", "1:21: color: only numbers can be animated"],
    ['@import "gone.lss";', "1:1: gone.lss: cannot read it"],
    ["p {\n  gap: 1", '1:1: <style> expected a closing brace at 13 in "p { gap: 1"'],
  ])("reports in %j", async (lss, mistake) => {
    expect(await check({ "A.xml": "<p/>", "A.lss": lss })).toEqual({ status: 1, lines: [`A.lss:${mistake}`] });
  });

  it.each([
    ['<p clas="a"/>', "1:10: clas: <p> has no such attribute; did you mean class?"],
    ['<p widht="1"/>', "1:11: widht: <p> has no such attribute; did you mean width?"],
    ['<button on-clik="f()"/>', "1:18: on-clik: <button> has no such handler; did you mean on-click?"],
    ['<button onClick="f()"/>', "1:18: onClick: <button> has no such attribute; did you mean on-click?"],
    ['<input type="chekbox"/>', '1:14: type="chekbox": there is no such input type; did you mean checkbox?'],
    ['<div><if test="{a}"><p/></if><else test="{b}"><p/></else></div>', "1:42: test: <else> has no such attribute"],
    ['<div id="a">\n<if test="{a}"><p id="a"/></if></div>', '2:23: id="a" is repeated: it is also on line 1'],
    ['<div><if test="{a}"><p id="a"/></if>\n<p id="a"/></div>', '2:8: id="a" is repeated: it is also on line 1'],
    ['<each in="{a}"><p id="a"/></each>', '1:23: id="a" is repeated for each item of an <each>; put a hole in it'],
    ['<img src="gone.png"/>', "1:11: cannot draw gone.png: it was not found; name its folder with --pictures"],
    ['<img src="A.xml"/>', expect.stringContaining("1:11: cannot draw A.xml: its format is not supported")],
    ['<p style="gap: 1 color: red"/>', "1:11: gap: a ; is missing before color"],
  ])("reports what the host passes over in %j", async (xml, mistake) => {
    const { lines } = await check({ "A.xml": xml });
    expect(lines.map((line) => line.replace(/^A\.xml:/, ""))).toEqual([mistake]);
  });

  it("has no false alarm for names that something does read, or ids that never meet", async () => {
    const xml = `<div tone="dark" data-x="1" role="tab"><B anything="1" on-buy="f()"/><gauge level="2"/>
      <if test="{a}"><p id="x"/></if><else><p id="x"/></else><each in="{l}"><p id="r{index}"/></each>
      <img src="icons:tent"/><img src="{p}"/><img src="art\\a.svg"/><input type="{t}" placeholder="Name"/></div>`;
    const lss = '[tone=dark] { max-width: 100%; width: {a ? gap : 2}; background: url("art/a.svg") }';
    const files = { "ui/A.xml": xml, "ui/A.lss": lss, "ui/B.xml": '<p id="x"/>', "art/a.svg": SVG };
    expect(await check(files, "--native", "gauge")).toEqual({ status: 0, lines: [] });
  });

  it("puts a cause first, and leaves out what only follows from a missing }", async () => {
    const lss =
      "a { colr: red }\n@media (min-width: 1) {\n  p { width: {w};\n  b:hover { gap: 1; top: 2 }\n}\ni { gap: 1 }";
    const files = {
      "A.xml": '<div nope="1"><label>x</lable></div>',
      "A.lss": lss,
      "B.lss": "p { color: red\n gap: 1 }",
    };
    expect((await check(files)).lines).toEqual([
      "A.lss:3:3: this rule is never closed: a } is missing before the next one",
      "A.xml:1:23: </lable> closes the <label> of line 1",
      "B.lss:1:5: color: a ; is missing before gap",
      "A.lss:1:5: colr: there is no such property; did you mean color?",
      expect.stringContaining("A.xml:1:12: nope"),
    ]);
  });

  it("follows linked folders, but not in circles", async () => {
    const folder = folderWith({ "ui/Good.xml": "<p/>", "kit/Bad.xml": "<p>" });
    symlinkSync(join(folder, "kit"), join(folder, "ui/kit"), "junction");
    symlinkSync(join(folder, "ui"), join(folder, "kit/back"), "junction");
    expect(await runCommand("check", join(folder, "ui"))).toMatchObject({
      status: 1,
      stderr: "1 mistake in 2 files\n",
    });
  });

  it("takes a sheet whose name is in another letter case for the template's", async () => {
    const folder = folderWith({ "Menu.xml": "<p/>", "menu.LSS": "p { colr: red }" });
    expect((await runCommand("check", join(folder, "Menu.xml"))).stdout).toContain("colr");
  });

  it("names a file in another encoding, and goes on to the others", async () => {
    const { lines } = await check({ "A.xml": Buffer.from("\uFEFF<p/>", "utf16le"), "B.xml": "<p>" });
    expect(lines).toEqual([
      "A.xml:1:1: cannot read A.xml: it is not UTF-8 text; save it as UTF-8",
      "B.xml:1:1: <p> is never closed",
    ]);
  });

  it("refuses a path with nothing to check", async () => {
    const folder = folderWith({ "notes.txt": "" });
    expect(await runCommand("check", folder)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("expected an .xml or .lss file"),
    });
    expect(await runCommand("check", join(folder, "gone"))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no such file"),
    });
  });
});

describe("check on an app folder", () => {
  const manifest = (more = {}) =>
    JSON.stringify({ windows: [{ scenes: [{ name: "Menu" }, { name: "Help" }] }], ...more }, null, 1);
  const APP = { "app.json": manifest(), "Menu.xml": "<div/>", "Help.xml": "<div/>" };

  it.each([
    [{ "app.json": '{\n"windows": [],\n}' }, "app.json:3:1: it is not valid JSON"],
    [{ "app.json": '{ "window": [] }' }, "app.json:1:1: windows: it is missing"],
    [{ "app.json": manifest().replace("Help", "Hlp") }, "app.json:9:14: scene Hlp needs the template Hlp.xml"],
    [{ "app.json": manifest({ script: "game.mjs" }) }, "app.json:14:12: script: there is no game.mjs"],
    [{ "app.json": manifest({ script: "g.mjs" }), "g.mjs": "let a;\nlet = = 2;" }, "g.mjs:2:1: SyntaxError"],
    [{ "Menu.xml": "" }, "Menu.xml:1:1: the file is empty"],
    [{ "Menu.xml": '<img src="art/car.png"/>' }, "Menu.xml:1:11: cannot draw art/car.png: it was not found"],
    [{ "Menu.xml": `<button on-click="showScene('Hlep')"/>` }, "no scene Hlep; did you mean Help?"],
    [{ "Menu.xml": `<button on-click="openWindow('Map')"/>` }, "no window Map"],
    [{ "Menu.xml": '<input type="number"/>' }, "there is no such input type"],
    [{ "Menu.xml": '<div><p id="ok"/></div>', "Help.xml": '<div><p id="OK"/></div>' }, "also on line 1 of Menu.xml"],
    [{ "Menu.xml": "<div><Card/><Card/></div>", "Card.xml": '<p id="a"/>' }, "this template is used more than once"],
  ])("reports %j", async (files, mistake) => {
    expect(await check({ ...APP, ...files })).toEqual({ status: 1, lines: [expect.stringContaining(mistake)] });
  });

  it("finds templates in subfolders as the engine does", async () => {
    const scenes = [
      { name: "A", ui: "a/Menu" },
      { name: "B", ui: "b/Menu" },
    ];
    const files = {
      "app.json": JSON.stringify({ windows: [{ scenes }] }),
      "a/Menu.xml": '<div><p id="one"/><Card/></div>',
      "b/Menu.xml": '<div><p id="two"/><Far/></div>',
      "b/Card.xml": "<p/>",
      "parts/Far.xml": "<p/>",
    };
    expect((await check(files)).lines).toEqual([expect.stringContaining("b/Menu.xml:1:19: <Far>: there is no such")]);
  });

  it("allows what the engine allows, and does not run the script", async () => {
    const menu = `<div><Card id="A"/><Card id="B"/><p id="_x"/><p id="_x"/><p on-click="hideScene('help')"/></div>`;
    const more = { "Menu.xml": menu, "Card.xml": '<p id="a"/>', "g.mjs": "process.exit(3)" };
    expect(await check({ ...APP, "app.json": manifest({ script: "g.mjs" }), ...more })).toEqual({
      status: 0,
      lines: [],
    });
  });
});
