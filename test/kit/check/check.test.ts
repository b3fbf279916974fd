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
      "A.lss": '@import "kit/theme.lss"; p { animation: pulse 1s; color: var(--ink); width: {w}; max-width: none }',
      "B.XML": "\uFEFF<p>b</p>\r\n",
      "kit/theme.lss": "@keyframes pulse { to { opacity: 0 } }",
      "node_modules/broken.xml": "<nope>",
    };
    expect(await check(files, "--native", "gauge")).toEqual({ status: 0, lines: [] });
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
    ['<p style="gap: 1; colour: red"/>', "1:19: colour: there is no such property"],
  ])("reports in %j", async (xml, mistake) => {
    expect(await check({ "A.xml": xml })).toEqual({ status: 1, lines: [`A.xml:${mistake}`] });
  });

  it.each([
    [".unused {\n  colour: {c} }", "2:3: colour: there is no such property"],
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
