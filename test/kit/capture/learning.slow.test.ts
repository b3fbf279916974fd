import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { createEngine, RobotClient } from "../../../index.ts";
import { captureWatching } from "../../../kit/capture/capture.ts";
import { CaptureFolder } from "../../../kit/capture/capture-folder.ts";
import { appFolder, startGame } from "../../client/game.ts";
import { scratchFolder } from "../../support/bins.ts";
import { folderWith, runCommand } from "../../support/command.ts";
import { INN_TESTS, innFolder } from "./inn.ts";

const ALL = Object.values(INN_TESTS);

/** Runs tests against a fresh game through `capture`. */
async function capture(tests, { out = join(scratchFolder(), "fake"), ...options } = {}) {
  const game = await startGame({ app: innFolder(), dialect: "engine", ...options });
  const clientDir = scratchFolder();
  const watching = { gameDir: game.dir, clientDir, timeoutMs: 10_000, onProblem: expect.unreachable };
  const { warnings } = await captureWatching(new CaptureFolder(out), watching, async () => {
    const robot = new RobotClient({ dir: clientDir });
    for (const test of tests) await test(robot);
    await robot.close();
    return 0;
  });
  return { out, warnings };
}

/** Runs tests against a fresh fake, and gives its problems and lint's findings. */
async function offline(app, tests, dialect = "engine") {
  const problems = [];
  const game = await createEngine({ app, dialect, lint: true, onProblem: (message) => problems.push(message) });
  for (const test of tests) await test(game.client);
  await game.dispose();
  return [...problems, ...game.findings];
}

const edit = (out, name, change) => writeFileSync(join(out, name), change(readFileSync(join(out, name), "utf8")));

it.each(["spec", "engine", "latest"])(
  "has tests that pass on the inn itself with no lint finding, in %s",
  async (dialect) => {
    expect(await offline(innFolder(), ALL, dialect)).toEqual([]);
  },
);

it("learns a fake on which the tests pass together, alone, shuffled and with other texts", async () => {
  const { out, warnings } = await capture(ALL, { dialect: "latest" });
  expect(warnings).toEqual([]);
  const shuffles = fc.sample(fc.shuffledSubarray(ALL, { minLength: ALL.length }), { seed: 4, numRuns: 2 });
  const others = [(robot) => INN_TESTS.sign(robot, "Grace Hopper"), (robot) => INN_TESTS.pinNotes(robot, ["a", "b c"])];
  for (const tests of [ALL, ...ALL.map((test) => [test]), ...shuffles, others])
    expect(await offline(out, tests)).toEqual([]);
  expect((await runCommand("diff", out, "--dir", (await startGame({ app: innFolder() })).dir)).status).toBe(0);
});

it("learns a loading screen at the start, and rows with no names that come and go", async () => {
  const app = appFolder([{ name: "Splash" }, { name: "List", model: { names: ["A", "B"] } }], {
    "Splash.xml": "<div/>",
    "List.xml": `<div><each in="{names}" key="{item}"><row><label>{item}</label><button id="Drop{item}" on-click="drop(item)">x</button></row></each></div>`,
  });
  const script = (game) => {
    game.after(2000, () => game.switchTo("List"));
    game.answer("drop", (name) =>
      game.scene("List").set({
        names: game
          .scene("List")
          .get("names")
          .filter((each) => each !== name),
      }),
    );
  };
  const drop = async (robot) => {
    expect((await robot.element("List")).visible).toBe(false);
    await robot.click("DropA");
    expect((await robot.tree("List")).map(({ caption, y }) => caption && `${caption} ${y}`).filter(Boolean)).toEqual([
      "B 0",
      "x 0",
    ]);
  };
  const { out } = await capture([drop], { app, script });
  expect(await offline(out, [drop])).toEqual([]);
  expect((await runCommand("diff", out, "--dir", (await startGame({ app, script })).dir)).status).toBe(0);
});

it("learns an edit box's first text from its deletion, across resets of a game that starts by loading", async () => {
  const app = appFolder([{ name: "Splash" }, { name: "Form", model: { name: "Player" } }], {
    "Splash.xml": "<div/>",
    "Form.xml":
      '<div><input id="Name" type="text" value="{name}" on-change="set name = event.value"/><p id="Hi">Hi {name}!</p></div>',
  });
  const script = (game) => game.after(1000, () => game.switchTo("Form"));
  const afresh = (test) => async (robot) => {
    await robot.send("understudy.reset");
    expect((await robot.element("Splash")).visible).toBe(true);
    await test(robot);
  };
  const retype = afresh(async (robot) => {
    await robot.type("Name", "");
    await robot.batch(Array.from({ length: 9 }, () => ["key.tap", { key: "Backspace" }]));
    expect((await robot.element("Hi")).caption).toBe("Hi !");
    await robot.request("key.type", { text: "Ada" });
    expect((await robot.element("Hi")).caption).toBe("Hi Ada!");
  });
  const append = afresh(async (robot) => {
    await robot.type("Name", "1");
    expect((await robot.element("Hi")).caption).toBe("Hi Player1!");
  });
  const { out } = await capture([(robot) => robot.waitForScene("Form"), retype, append], { app, script });
  expect(await offline(out, [append, retype])).toEqual([]);
  expect(readFileSync(join(out, "Form.xml"), "utf8")).toContain('value="Player"');
});

it("learns a dialog in another window that was open from the start", async () => {
  const tools = { name: "Tools", scenes: [{ name: "Bench" }, { name: "Sure", fullscreen: false, zOrder: 5 }] };
  const app = folderWith({
    "app.json": JSON.stringify({ windows: [{ scenes: [{ name: "Main" }] }, tools] }),
    "Main.xml": '<div><button id="Idle">x</button></div>',
    "Bench.xml": `<div><button id="Saw" on-click="showScene('Sure')">x</button></div>`,
    "Sure.xml": `<div padding="99"><button id="Do" on-click="hideScene('Sure')">x</button></div>`,
  });
  const saw = async (robot) => {
    await robot.click("Saw", { window: "Tools" });
    await robot.click("Do", { window: "Tools" });
    await robot.waitForGone("Do");
  };
  const { out } = await capture([(robot) => robot.click("Idle"), saw, saw], { app });
  expect(await offline(out, [saw, saw])).toEqual([]);
});

it("fails on what was never seen, and says how to teach it", async () => {
  const { out } = await capture([INN_TESTS.order, INN_TESTS.tip]);
  const unseen = async (act) => (await offline(out, [act]))[0];
  expect(await unseen((robot) => robot.click("Never"))).toBe(
    '"click Never" was never seen in the real game. To teach it, run a test that does it under `understudy capture --dir GAME APP -- COMMAND`, or add {"on":{"click":"Never"},"do":[]} to reactions.json',
  );
  expect(await unseen((robot) => robot.select("Meals", 3))).toContain(
    '"change Meals" was never seen in the real game while Meals.value was 3.',
  );
  expect(await unseen((robot) => robot.press("F5"))).toContain('"key F5 in Hall" was never seen');
  expect(await unseen((robot) => robot.send("signal", { EVENT: "Inn\\Storm" }))).toContain(
    '"signal Inn\\Storm" was never seen',
  );
  const game = await createEngine({ app: out });
  await game.client.click("Never");
  await expect(game.dispose()).rejects.toThrow("never seen");
});

it("adds to an earlier capture, and keeps every edit", async () => {
  const { out } = await capture([INN_TESTS.signWithNoName, INN_TESTS.tip]);
  const script = 'export default (game) => game.registerCommand("mine", () => "ok: yes");\n';
  writeFileSync(join(out, "game.mjs"), script);
  edit(out, "app.json", (text) => JSON.stringify({ ...JSON.parse(text), script: "game.mjs" }));
  edit(out, "reactions.json", (text) => text.replace('"add": 5', '"add": 7'));
  edit(out, "Hall.xml", (text) =>
    `<!-- mine -->\n${text}`
      .replace('id="Never"', "id='Never' on-click=\"showScene('Ask')\"")
      .replace(/ *<button id="Book39".*\n/, "")
      .replaceAll("\n", "\r\n"),
  );
  const added = [INN_TESTS.sign, INN_TESTS.pinNotes, INN_TESTS.feed, INN_TESTS.ring];
  await capture([INN_TESTS.tip, ...added], { out });
  const edits = async (robot) => {
    await robot.click("Tip");
    await robot.waitFor("Gold", { caption: "Gold: 7" });
    expect([(await robot.send("mine")).lines, await robot.find("Book39")]).toEqual([["ok: yes"], undefined]);
    await robot.click("Never");
    await robot.waitFor("Card");
  };
  expect(await offline(out, [...added, INN_TESTS.signWithNoName, edits])).toEqual([]);
  expect(readFileSync(join(out, "game.mjs"), "utf8")).toBe(script);
  expect(readFileSync(join(out, "Hall.xml"), "utf8")).toMatch(/^<!-- mine -->\r\n(.*\r\n)+$/);
});

it("adds to a capture that kept no recording", async () => {
  const out = join(scratchFolder(), "fake");
  await runCommand("capture", "--dir", (await startGame({ app: innFolder() })).dir, out);
  rmSync(join(out, "recording.json"));
  edit(out, "Hall.xml", (text) => text.replace('id="Glass"', 'id="Glass" pointer-events="none"'));
  const tests = [INN_TESTS.chooseRooms, INN_TESTS.ring];
  await capture(tests, { out });
  expect(await offline(out, tests)).toEqual([]);
});

it("gives the client the answers that the game would, under its own IDs", async () => {
  const batch = [
    "input.mode\nMODE: virtual",
    "mouse.click\nX: 20\nY: 90",
    "ui.element\nNAME: Gold",
    "nope",
    "mouse.click\nX: 1",
  ];
  const requests = batch
    .map((request) => request.split("\n"))
    .map(([command, ...rest]) => [command, Object.fromEntries(rest.map((line) => line.split(": ")))]);
  const answersOf = async (robot) =>
    (await robot.sendBatch(requests)).map(({ ok, message, lines }) => [
      ok,
      message,
      lines.filter((line) => !line.startsWith("frame")),
    ]);
  const direct = await answersOf((await startGame({ app: innFolder(), dialect: "engine" })).robot);
  await capture([async (robot) => expect(await answersOf(robot)).toEqual(direct)]);
});

it("lets a notice that goes away by itself be the doing of what showed it", async () => {
  const busy = async (robot) => {
    await robot.click("Ring");
    for (let tips = 0; tips < 5; tips++) await robot.click("Tip");
  };
  const { out } = await capture([
    INN_TESTS.ring,
    (robot) => robot.click("Ring"),
    (robot) => robot.waitForGone("Chiming"),
    busy,
  ]);
  const { reactions } = JSON.parse(readFileSync(join(out, "reactions.json"), "utf8"));
  expect(reactions.filter(({ on }) => on.click === "Tip")).toEqual([
    { on: { click: "Tip" }, do: [{ set: "Gold.caption", add: 5 }] },
  ]);
});

it.each([
  [
    '{ "reactions": [{ "on": { "clik": "Tip" }, "do": [] }] }',
    "reactions.json: reactions[0].on.clik: there is no such field",
  ],
  [
    '{ "reactions": [{ "on": { "click": "Tip" }, "do": [{ "set": "Gold.caption" }] }] }',
    "reactions[0].do[0]: expected either to or add",
  ],
  ["{ nope", "it is not valid JSON"],
])("refuses the reactions file %s", async (text, message) => {
  const { out } = await capture([]);
  writeFileSync(join(out, "reactions.json"), text);
  await expect(createEngine({ app: out })).rejects.toThrow(message);
  expect(() => new CaptureFolder(out)).toThrow(message);
  expect((await runCommand("check", out)).status).toBe(1);
});

it.each([100, 200, 300, 400])("starts a fake on one screen, though the game began a fade at %i ms", async (ms) => {
  const app = appFolder([{ name: "Splash" }, { name: "Menu" }], { "Splash.xml": "<div/>", "Menu.xml": "<div/>" });
  const script = (game) => game.after(ms, () => game.switchTo("Menu"));
  const still = join(scratchFolder(), "still");
  await runCommand("capture", still, "--dir", (await startGame({ app, script })).dir);
  for (const out of [still, (await capture([], { app, script })).out]) {
    const [{ scenes }] = JSON.parse(readFileSync(join(out, "app.json"), "utf8")).windows;
    expect(scenes.filter(({ status }) => status === "active")).toHaveLength(1);
  }
});

it("fails on a list's line that was never chosen, though the choice shows only later", async () => {
  const app = appFolder([{ name: "Bar", model: { drink: "", order: "" } }], {
    "Bar.xml": `<div><list id="Drinks" width="99" height="60" item-height="20" on-change="set drink = event.value">
      <each in="{range(9)}"><option value="Drink {item}">x</option></each></list>
      <button id="Order" on-click="set order = drink">Order</button><p id="Ticket">Got {order}</p></div>`,
  });
  const order = (line) => (robot) => robot.select("Drinks", line).then(() => robot.click("Order"));
  const { out } = await capture([order(2)], { app });
  expect(await offline(out, [order(2)])).toEqual([]);
  expect(await offline(out, [order(3)])).toEqual([expect.stringContaining("while Drinks.value was 3")]);
});
