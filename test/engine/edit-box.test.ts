import { expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";

function editBox(attributes = 'value="one two, three"') {
  const game = fakeGame(
    `<input id="E" ${at(0, 0, 300, 30)} ${attributes} on-change="set text = event.value" on-submit="set sent = event.value"/>
     <button id="Ok" hotkey="Enter" ${at(0, 50, 9, 9)}/>`,
    { model: { text: "", sent: "" } },
  );
  game.click(290, 10);
  game.heard("signal");
  return game;
}

it.each([
  ["", "one two, three|"],
  ["Home Right", "o|ne two, three"],
  ["ctrl+Left ctrl+Left", "one |two, three"],
  ["Home ctrl+Right ctrl+Right", "one two|, three"],
  ["shift+Left shift+Left Left", "one two, thr|ee"],
  ["ctrl+shift+Left", "one two, |"],
  ["Home shift+End", "|"],
  ["Backspace Home Delete", "|ne two, thre"],
  ["ctrl+A Delete ctrl+Z", "one two, three|"],
  ["Backspace ctrl+Z alt+Backspace", "one two, thre|"],
  ["ctrl+shift+Left ctrl+X Home ctrl+V Right", "three|one two, "],
  ["shift+Left ctrl+Insert End shift+Insert", "one two, three|"],
  ["shift+Left shift+Delete Home shift+Insert End", "eone two, thre|"],
  ["A Space Up", "one two, three|"],
])("after the keys '%s', types where the bar is: %s", (keys, expected) => {
  const game = editBox();
  if (keys) game.tap(...keys.split(" "));
  game.ask("key.type TEXT=|");
  expect([game.field("E", "text"), game.value("text")]).toEqual([expected, expected]);
});

it("selects everything on a double click or a focus by Tab, and a part by dragging", () => {
  const game = editBox();
  const type = (...requests) => {
    game.batch(...requests, "key.type TEXT=WWWW");
    game.engine.advance(400);
    return game.field("E", "text");
  };
  expect(type("mouse.click")).toBe("WWWW");
  expect(type("mouse.down X=27 Y=10", "mouse.up X=290 Y=10")).toBe("WWWWW");
  expect(type("key.tap KEY=Tab", "key.tap KEY=Tab")).toBe("WWWW");
});

it("stops at its limit, and erases a whole emoji", () => {
  const game = editBox('type="text" maxlength="4"');
  game.batch("key.type TEXT=é🙂abc");
  expect(game.value("text")).toBe("é🙂a");
  game.tap("Backspace", "Backspace");
  expect(game.heard("text").at(-1)).toMatchObject({ element: "E", text: "é" });
});

it("copies nothing out of a password box", () => {
  const game = editBox('type="password" value="secret"');
  game.tap("ctrl+A", "ctrl+X", "End", "ctrl+V");
  expect(game.field("E", "text")).toBe("secret");
});

it("submits on Enter without consuming it, and reports no caption", () => {
  const game = editBox();
  game.batch("key.type TEXT=!", "key.tap KEY=Escape", "key.tap KEY=Enter");
  expect(game.signals().slice(0, 7)).toEqual([
    "UI/E/changed",
    "UI/E/KeyDown 27",
    "UI/E/Escape",
    "UI/E/KeyDown 13",
    "UI/E/Enter",
    "UI/Editbox/Enter/E",
    "UI/Button/Down/Ok",
  ]);
  expect([game.value("sent"), game.element("E").caption]).toEqual(["one two, three!", ""]);
});

it("takes an offered completion on Enter, and consumes that", () => {
  const game = editBox('completion="Player"');
  game.tap("Enter");
  expect(game.signals().slice(-2)).toEqual(["UI/E/AutoCompletion", "UI/Editbox/AutoCompletion/E"]);
  expect([game.value("text"), game.value("sent")]).toEqual(["Player", ""]);
});

it("follows its template's value, and takes KBD signals in physical mode", () => {
  const game = editBox('value="{text}"');
  game.script.scene("Menu").set({ text: "ab" });
  game.batch("input.mode MODE=physical", "signal EVENT=KBD\\KeyDown TAG=8", "signal EVENT=KBD\\KeyUp TAG=8");
  game.ask("signal EVENT=KBD\\UniChar TAG=120");
  expect(game.value("text")).toBe("ax");
});

it("shows its selection", () => {
  const game = editBox('value="iiii      iiii"');
  const between = () => game.ask("pixel X=38 Y=15").color;
  const plain = between();
  game.tap("ctrl+A");
  expect(between()).not.toBe(plain);
});
