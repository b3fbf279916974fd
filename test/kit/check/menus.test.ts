import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith, runCommand } from "../../support/command.ts";

async function mistakesIn(ui, files = {}, path = "") {
  const folder = folderWith({
    "app.json": '{ "windows": [{ "scenes": [{ "name": "Tool" }] }] }',
    "Tool.xml": `<div>${ui}</div>`,
    ...files,
  });
  const { stdout } = await runCommand("check", join(folder, path));
  return stdout
    .split("\n")
    .slice(0, -1)
    .map((line) => line.replace(/^.*?:\d+:\d+: /, ""));
}

it.each([
  ['<action id="save"/><button action="sav"/>', "action: there is no <action> with the id sav; did you mean save?"],
  [
    '<menu id="Tools"/><button on-click="openMenu(\'Tool\', 1, 2)"/>',
    "openMenu(): there is no <menu> with the id Tool; did you mean Tools?",
  ],
  ['<if test="{a}"><menuitem/></if>', "<menuitem> must be directly inside a <menu>"],
  ["<menubar><button/></menubar>", "a <menubar> cannot hold <button>"],
  ['<menu><menuitem mark="tick"/></menu>', 'mark="tick": expected check or radio'],
  ["<button on-click=\"showMessage('Hi')\"/>", expect.stringContaining('"stock": ["message"]')],
])("finds the mistake in %s", async (ui, mistake) => {
  expect(await mistakesIn(ui)).toEqual([mistake]);
});

it("passes an action named as its button, lines from a component, and a component named as a menu's tag", async () => {
  const ui = '<button id="Save" action="save"/><action id="save"/><menu><Lines/></menu><separator size="2"/>';
  const files = { "Lines.xml": '<menuitem action="save"/>', "separator.xml": "<hr/>" };
  expect(await mistakesIn(ui, files)).toEqual([]);
  expect(await mistakesIn(ui, files, "Lines.xml")).toEqual([]);
});
