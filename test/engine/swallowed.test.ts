import { describe, expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";

describe("a client's signal", () => {
  const lostOf = (request) => {
    const game = fakeGame('<button id="Play"/>', { scenes: [{ name: "Shop", ui: false }] });
    game.script.onSignal("Game\\Pause", () => {});
    game.script.scene("Menu").handle({ onSignal() {} });
    game.script.signal("The\\Game's\\Own");
    game.ask("cmd TEXT=link Hop UI\\Click\\Plya", request);
    game.engine.step(2);
    return game.heard("signal-lost").map(({ message, nearest }) => [message, nearest]);
  };

  it.each([
    ["Game\\Puase\\Now", "nothing hears it", "Game\\Pause\\Now"],
    ["UI\\Clik\\Play", "nothing hears it", "UI\\Click\\Play"],
    ["Engine/Cmd/Exit", "nothing hears it", "Engine\\Cmd\\Exit"],
    ["Nothing\\Like\\It", "nothing hears it", undefined],
    ["UI\\Click\\Plya", "element not found: Plya", "UI\\Click\\Play"],
    ["Hop", "element not found: Plya", "UI\\Click\\Play"],
    ["UI\\Cmd\\Hide:Plya", "element not found: Plya", "UI\\Cmd\\Hide:Play"],
    ["Engine\\Cmd\\SwitchToScene\\Shp", "scene not found: Shp", "Engine\\Cmd\\SwitchToScene\\Shop"],
    ["Scenes\\Mneu\\Go", "scene not found: Mneu", "Scenes\\Menu\\Go"],
    ["Scenes\\Shop\\Go", "scene Shop has no onSignal handler", undefined],
    ["CmdProc\\Exec\\x=1", "x=1: unknown variable: x", undefined],
  ])("%s is lost: %s", (path, ...expected) => expect(lostOf(`signal EVENT=${path}`)).toEqual([expected]));

  it("is judged when cmd sends it too", () => expect(lostOf("cmd TEXT=signal Nope")).toHaveLength(1));

  it.each(["game\\pause\\now", "UI\\Click\\Play", "Scenes\\Menu\\Go"])("%s is heard", (path) =>
    expect(lostOf(`signal EVENT=${path}`)).toEqual([]),
  );
});

it.each([
  ["spec", []],
  ["engine", [{ message: "Nope.x=1: element not found: Nope" }]],
])("tells of a failed cmd only where the answer does not (%s)", (dialect, events) => {
  const game = fakeGame("", { dialect });
  game.ask("cmd TEXT=Nope.x=1");
  expect(game.heard("cmd-failed")).toMatchObject(events);
});

const FORM = `<input id="Pin" type="text" maxlength="2" ${at(0, 0, 50, 20)}/><button id="Go" hotkey="G" ${at(0, 20, 50, 20)}/>`;
const FADING = { scenes: [{ name: "Next", ui: false }] };
const SWITCH = "cmd TEXT=signal Engine\\Cmd\\SwitchToScene\\Next";

it.each([
  [[], { reason: "no-focus" }],
  [["mouse.click X=5 Y=25"], { reason: "not-editable", element: "Go" }],
  [["mouse.click X=5 Y=5", "key.type TEXT=12"], { reason: "full", element: "Pin" }],
  [["mouse.click X=5 Y=5", SWITCH], { reason: "no-scene" }],
])("tells why text was lost after %j", (before, event) => {
  const game = fakeGame(FORM, FADING);
  game.ask(...before, "key.type TEXT=3");
  expect(game.heard("text-lost")).toMatchObject([event]);
});

it("counts text as taken by a scene that reads it", () => {
  const game = fakeGame(FORM);
  game.script.scene("Menu").handle({ onText() {} });
  game.ask("key.type TEXT=3");
  expect(game.heard("text-lost")).toEqual([]);
});

it("tells of the keys that nothing takes, polls or listens to", () => {
  const game = fakeGame(FORM, FADING);
  const menu = game.script.scene("Menu");
  menu.hotKey("H", () => {});
  menu.handle({ onFrame: () => menu.isKeyDown("Up") || menu.isKeyReleased("R") });
  game.tap("G", "H", "Up", "R", "F12", "LShift", "ctrl+Q", "Enter");
  game.click(5, 5);
  game.tap("Enter", "Escape", "Left", "F5");
  game.ask(SWITCH, "key.tap KEY=G");
  expect(game.heard("key-lost").map(({ key, scene }) => [key, scene])).toEqual([
    ["Q", "Menu"],
    ["Enter", "Menu"],
    ["F5", "Menu"],
    ["G", undefined],
  ]);
});

it("tells of two clicks on an edit box that became a double click", () => {
  const game = fakeGame(FORM);
  game.ask("mouse.click X=5 Y=5", "mouse.click");
  game.engine.advance(400);
  game.click(5, 5);
  expect(game.heard("double-click")).toMatchObject([{ element: "Pin", afterMs: 33 }]);
});
