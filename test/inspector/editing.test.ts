import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { inspectedEngine, smallApp } from "./support.ts";

const menu = (caption) => `<div><button id="Go">${caption}</button></div>`;
const WAIT = { timeout: 10_000, interval: 10 };

async function editedApp(files = {}) {
  const app = smallApp({ "Menu.xml": menu("first"), ...files });
  const { engine, api } = await inspectedEngine({ app });
  const button = async () => (await api.get("tree")).elements[1];
  return {
    engine,
    api,
    path: (name) => join(app, name),
    button,
    caption: expect.poll(async () => (await button()).text, WAIT),
    width: expect.poll(async () => (await button()).box.w, WAIT),
    mistakes: expect.poll(async () => (await api.get("state")).mistakes.join(), WAIT),
  };
}

const SAVES = {
  "in place": (path, text) => writeFileSync(path, text),
  "by renaming a draft over it": (path, text) => {
    writeFileSync(`${path}.tmp`, text);
    renameSync(`${path}.tmp`, path);
  },
  "by moving it aside first": (path, text) => {
    renameSync(path, `${path}~`);
    writeFileSync(path, text);
    rmSync(`${path}~`);
  },
  "with a BOM and CRLF": (path, text) => writeFileSync(path, `\uFEFF${text}\r\n`),
};

it.each(Object.entries(SAVES))("shows every edit saved %s, with no frame run", async (_way, save) => {
  const { path, button, caption } = await editedApp();
  const { id } = await button();
  for (const words of ["second", "third"]) {
    save(path("Menu.xml"), menu(words));
    await caption.toBe(words);
  }
  expect((await button()).id).toBe(id);
});

it("follows a new sheet, and what it imports from a new folder", async () => {
  const { path, width } = await editedApp();
  mkdirSync(path("looks"));
  writeFileSync(path("looks/wide.lss"), "#Go { width: 150; }");
  writeFileSync(path("Menu.lss"), '@import "looks/wide.lss";');
  await width.toBe(150);
  writeFileSync(path("looks/wide.lss"), "#Go { width: 160; }");
  await width.toBe(160);
});

it.each([
  ["Menu.xml", '<div><buton id="Go">x</buton></div>', "Menu.xml:1:6: <buton>"],
  ["Menu.xml", "", "Menu.xml"],
  ["Menu.lss", "#Go { colr: red; }", "colr"],
])("keeps the last good UI while %s is %j", async (file, text, mistake) => {
  const { api, path, caption, mistakes } = await editedApp({ "Menu.lss": "" });
  const picture = await api.png();
  writeFileSync(path(file), text);
  await mistakes.toContain(mistake);
  expect(picture.equals(await api.png())).toBe(true);

  writeFileSync(path("Menu.lss"), "");
  writeFileSync(path("Menu.xml"), menu("mended"));
  await caption.toBe("mended");
  await mistakes.toBe("");
});

it("refuses a reset while the app would not load, and goes on running", async () => {
  const { api, path, button, mistakes } = await editedApp();
  rmSync(path("Menu.xml"));
  await mistakes.toContain("needs the template Menu.xml");
  expect(await api.post("reset")).toEqual({ status: 409, error: expect.stringContaining("mend it first") });
  writeFileSync(path("Menu.xml"), menu("first"));
  await mistakes.toBe("");
  writeFileSync(path("app.json"), "{");
  expect(await api.post("reset")).toEqual({ status: 409, error: expect.stringContaining("app.json") });
  expect([(await api.get("state")).ended, (await button()).text]).toEqual([false, "first"]);
});

it("takes an edit after the game has exited, and shows it after a reset", async () => {
  const { engine, api, path, caption, mistakes } = await editedApp();
  engine.closeWindow();
  expect((await api.post("step")).ended).toBe(true);
  writeFileSync(path("Menu.xml"), "<oops/>");
  await mistakes.toContain("oops");
  writeFileSync(path("Menu.xml"), menu("again"));
  await mistakes.toBe("");
  expect((await api.post("reset")).ended).toBe(false);
  await caption.toBe("again");
});

it("reloads on request, for a suite that must not wait", async () => {
  const { api, path, button } = await editedApp();
  writeFileSync(path("Menu.xml"), menu("now"));
  expect(await api.post("reload")).toEqual({ status: 200, mistakes: [] });
  expect((await button()).text).toBe("now");
});
