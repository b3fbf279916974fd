// The studio's own test: a short visit to the shop.
//
//     understudy exec --protocol ui-preview --matrix -- node smoke.mjs
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { Studio } from "./studio.mjs";

const studio = await Studio.open(fileURLToPath(new URL("project", import.meta.url)));
const shows = (text) => assert.ok(studio.view.texts.includes(text), `"${text}" is not in: ${studio.view.texts}`);

try {
  shows("Café Noël");

  await studio.click("axe");
  shows("70");
  await studio.press("tab", "tab", "tab", "enter");
  shows("58");
  assert.equal(studio.view.log.filter((entry) => entry === "buy").length, 2);
  await studio.pressPad("b");

  await studio.setLanguage("de");
  await studio.edit("ui/kit/colours.lss", (sheet) => sheet.replace("#ffcc00", "#ff8800"));
  assert.deepEqual(Object.keys((await studio.inspect("gold")).style), ["font-size", "color", "opacity"]);

  await studio.restart();
  shows("100");
  await studio.edit("ui/shop/Shop.lss", (sheet) => sheet.replace("opacity: 0.5", "opacity: 0.2"));
} finally {
  studio.close();
}
console.log("The studio works.");
