import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { launchEngine } from "../../../engine/node/launch.ts";
import { RefusedError, RobotClient, TimeoutError } from "../../../index.ts";
import { scratchFolder } from "../../support/bins.ts";
import { appFolder, DIALECTS, startGame } from "../game.ts";

const AT_ONCE = { timeoutMs: 0 };

const FORM = `<div>
  <input id="A" type="text" maxlength="5000" on-change="set a = event.value"/>
  <input id="B" type="text" on-change="set b = event.value"/>
  <label id="Echo">[{a}|{b}|{n}]</label>
  <div id="Folded" hidden><button id="InFolded">x</button></div>
  <div id="Greyed" disabled><button id="InGreyed">x</button></div>
  <scroll height="30" width="99"><div height="200"/><button id="Below">x</button></scroll>
  <button id="Away" position="absolute" left="-500" top="0" width="50">x</button>
  <div id="Flat" width="0" height="9"/>
  <button id="Peeking" position="absolute" left="500" top="0" width="100" height="40" on-click="set n = n + 1">x</button>
  <div position="absolute" left="500" top="0" width="70" height="40"/>
</div>`;
const formApp = () => appFolder([{ name: "Form", model: { a: "", b: "", n: 0 } }], { "Form.xml": FORM });

describe.each(DIALECTS)("in the %s dialect", (dialect) => {
  it("gives the same typed results", async () => {
    const { robot, dir } = await startGame({ dialect });
    const [windows, hit, resized, shot, pixel, fps, textures, bar] = await robot.batch([
      ["windows"],
      ["ui.hittest", { x: 512, y: 336 }],
      ["window.resize", { w: 800, h: 600 }],
      ["screenshot", { file: "a.png", w: 20, h: 10 }],
      ["pixel", { x: 1, y: 2 }],
      ["fps", { n: 3, metrics: true }],
      ["resources"],
      ["ui.element", { name: "powerbar", hierarchy: true }],
    ]);
    const size = { width: 800, height: 600 };
    expect(windows).toMatchObject([{ name: "Main", client: { width: 1024, height: 768 }, dpi: 96 }]);
    expect(resized).toEqual({ x: 0, y: 0, client: size, canvas: size });
    expect([shot.pixelRect, existsSync(join(dir, "a.png"))]).toEqual([{ x: 0, y: 0, width: 20, height: 10 }, true]);
    expect(pixel).toEqual({ pixel: { x: 1, y: 2 }, color: expect.stringMatching(/^FF[0-9A-F]{6}$/) });
    expect([fps.metrics.length, fps.historyMs.length]).toEqual([3, 3]);
    expect(textures).toContainEqual(expect.objectContaining({ name: "defaultTex", width: 32, hasFBO: false }));
    expect(bar).toMatchObject({ name: "PowerBar", parentClip: true, clipChildren: true, scroll: { max: 100 } });
    expect(bar.ancestors.map(({ name }) => name)).toEqual(["Garage", "TMainScene"]);
    expect(hit).toMatchObject({ name: "OkButton", chain: ["TMainScene", "Buttons", "OkButton"], modal: undefined });
  });

  it("clicks, types and presses by name, and hands the input back", async () => {
    const { robot } = await startGame({ dialect });
    await robot.ready();
    await Promise.all([robot.click("OkButton"), robot.click("okbutton")]);
    await robot.waitFor("Clicks", { caption: "Ready pressed: 2" });
    await robot.fill("NameEdit", "Ada");
    await robot.press("Ctrl+S");
    await robot.waitFor("Status", ({ caption }) => caption === "Saved Ada");
    expect(await robot.hover("QuitButton")).toMatchObject({ under: "QuitButton", mode: "virtual" });
    await robot.close();
    expect((await robot.request("input.state")).mode).toBe("physical");
  });
});

it("waits out a scene change, with a later call clearing the way for an earlier one", async () => {
  const { robot } = await startGame();
  await Promise.all([robot.click("MirrorToggle"), robot.click("SettingsButton")]);
  await robot.waitForScene("settings");
  expect(
    await robot.waitUntil("the menu is gone", async () => !(await robot.element("OkButton")).visibleEffective),
  ).toBe(true);
});

it("works in another window, and reports one that closes during input", async () => {
  const { robot } = await startGame();
  await robot.click("PitButton");
  await robot.click("BoxButton", { window: "Pit" });
  await robot.waitFor("PitStops", { caption: "PIT STOPS: 1" });
  await expect(robot.type("RadioEdit", " x", { window: "Pit" })).rejects.toThrow("only the main window");
  const { left, top } = (await robot.element("ClosePitButton")).globalRect;
  const closing = robot.batch([
    ["mouse.click", { x: left + 5, y: top + 5, window: "Pit", wait: false }],
    ["key.tap", { key: "A", hold: 1000, window: "Pit" }],
  ]);
  await expect(closing).rejects.toThrow("window closed before the input was applied");
});

it("types any text exactly, also from calls made at the same time", async () => {
  const { robot } = await startGame({ app: formApp() });
  const long = `  ${"Ж😀 === ".repeat(150)}`;
  await Promise.all([robot.type("A", long), robot.type("B", "old"), robot.fill("B", "--- "), robot.type("B", "ID: 1")]);
  expect((await robot.element("Echo")).caption).toBe(`[${long}|--- ID: 1|0]`);
  await expect(robot.type("A", "a\nCMD: cmd")).rejects.toThrow("press keys such as Enter");
  await expect(robot.type("Echo", "a")).rejects.toThrow("type into Echo: it is a TUILabel, not an edit box");
});

it("clicks the part of an element that is not covered", async () => {
  const { robot } = await startGame({ app: formApp() });
  expect((await robot.click("Peeking")).position.x).toBeGreaterThanOrEqual(570);
  await robot.waitFor("Echo", { caption: "[||1]" });
});

describe("a timeout says what was in the way", () => {
  it.each([
    ["Nothing", "there is no element of that name"],
    ["CheatButton", "it is hidden"],
    ["OnlineButton", "it is disabled"],
    ["BackButton", "it is hidden, as its scene Settings is not active"],
    ["ShopButton", "it is covered by ComingSoon [TUIElement]"],
  ])("of %s in the demo", async (name, obstacle) => {
    const { robot } = await startGame();
    await expect(robot.click(name, AT_ONCE)).rejects.toEqual(
      new TimeoutError(`click ${name}: gave up after 0 ms; ${obstacle}`),
    );
  });

  it.each([
    ["InFolded", "it is inside Folded, which is hidden"],
    ["InGreyed", "it is inside Greyed, which is disabled"],
    ["Below", "it is scrolled out of its box"],
    ["Away", "it is outside the canvas"],
    ["Flat", "its size is 0x9"],
  ])("of %s", async (name, obstacle) => {
    const { robot } = await startGame({ app: formApp() });
    await expect(robot.click(name, AT_ONCE)).rejects.toThrow(obstacle);
  });

  it("of a modal, and of conditions", async () => {
    const { robot } = await startGame();
    await robot.click("QuitButton");
    await expect(robot.click("OkButton", AT_ONCE)).rejects.toThrow("the modal ConfirmQuit blocks it");
    await expect(robot.waitFor("QuitNo", { caption: "No" }, AT_ONCE)).rejects.toThrow(
      'its caption is "Stay", not "No"',
    );
    await expect(robot.waitFor("QuitNo", () => false, AT_ONCE)).rejects.toThrow('visible, with the caption "Stay"');
    await expect(robot.waitForScene("Race", "active", AT_ONCE)).rejects.toThrow("it is frozen");
    await expect(robot.waitForScene("Rase", "active", AT_ONCE)).rejects.toThrow(
      "the scenes are: MessageScene, ConfirmQuit, ",
    );
  });
});

it("throws an error answer, but hands back a custom command's", async () => {
  const { robot } = await startGame();
  await expect(robot.element("Nope")).rejects.toEqual(
    new RefusedError("ui.element name=Nope", "element not found: Nope"),
  );
  expect(await robot.find("Nope")).toBeUndefined();
  expect(await robot.send("car.wait", { SPEED: 0 })).toMatchObject({ ok: false, message: "SPEED should be 1..300" });
});

it("shares a folder with other clients, found through ROBOT_DIR", async () => {
  const { robot, dir } = await startGame();
  vi.stubEnv("ROBOT_DIR", dir);
  const other = new RobotClient();
  vi.unstubAllEnvs();
  const names = ["OkButton", "Title", "Status", "Garage"];
  const found = await Promise.all(names.map((name, index) => (index % 2 ? robot : other).element(name)));
  expect(found.map(({ name }) => name)).toEqual(names);
  await other.close();
});

it("drives an engine in this process, with no files", async () => {
  const { engine, stop } = await launchEngine({ clock: "manual" });
  const robot = new RobotClient({ exchange: (batch) => engine.send(batch) });
  await robot.click("SettingsButton");
  await robot.click("BackButton");
  await robot.waitForScene("Settings", "frozen", { timeoutMs: 5000 });
  stop();
});

it("gets ready although a starting game drops its first request", async () => {
  const dir = scratchFolder();
  const robot = new RobotClient({ dir });
  const ready = robot.ready();
  await vi.waitFor(() => rmSync(join(dir, "robot_in.txt")), 20_000);
  await startGame({ dir });
  await expect(ready).resolves.toBeUndefined();
  await robot.close();
});

it("says so when the game exits with a request pending", async () => {
  const { dir } = await startGame();
  const robot = new RobotClient({ dir, timeoutMs: 2000 });
  const last = robot.batch([
    ["signal", { event: "Engine\\Cmd\\Exit" }],
    ["fps", { n: 5, metrics: true }],
  ]);
  await expect(last).rejects.toThrow("the game took the request, but has exited");
  await robot.close();
});
