import { describe, expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";

const CONTROLS = [
  "button",
  "toggle",
  "input",
  'input type="checkbox"',
  "select",
  "list",
  "scrollbar",
  "scroll",
  "group",
];
const colorAt = (game, x, y) => game.ask(`pixel X=${x} Y=${y}`).color;

describe.each([...CONTROLS, "img", "label", "button disabled", "input disabled"])("<%s>", (tag) => {
  it("has the client area and, to its corners, the background that it is given", () => {
    const game = fakeGame(`<${tag} id="It" ${at(10, 20, 100, 40)} background="#102030"/>`);
    expect(game.element("It")).toMatchObject({ globalRect: "10,20,110,60", clientSize: "100,40" });
    expect([colorAt(game, 10, 20), colorAt(game, 109, 59)]).toEqual(["FF102030", "FF102030"]);
    expect(game.heard("problem")).toEqual([]);
  });
});

describe.each(CONTROLS.filter((tag) => tag !== "scroll"))("<%s>", (tag) => {
  it("can be tiny, and stretches between two insets or across a column", () => {
    const game = fakeGame(`<${tag} id="Tiny" ${at(0, 0, 4, 3)}/>
      <${tag} id="Wide" style="position: absolute; left: 10; right: 30; top: 5; bottom: 5"/>
      <div width="300" align-items="stretch"><${tag} id="Across"/></div>`);
    expect(game.element("Tiny").size).toBe("4,3");
    expect(game.element("Wide")).toMatchObject({ size: "600,470", anchors: "0,0,1,1" });
    expect(game.element("Across").size).toMatch(/^300,/);
  });
});

it("gives a control with no size one that is usable", () => {
  const game = fakeGame(`<input id="A"/><select id="B"/><list id="C"/><scrollbar id="D"/><scrollbar id="E" vertical/>
    <input id="F" type="radio"/>`);
  const sizes = [..."ABCDEF"].map((name) => game.element(name).size);
  expect(sizes).toEqual(["200,30", "200,30", "200,120", "200,16", "16,200", "28,26"]);
});

it("places and hits a button's child as if the button had no padding, until it is given some", () => {
  const game = fakeGame(`<button ${at(60, 50, 120, 32)}>Play<label id="Icon" ${at(4, 2, 8, 8)}/></button>
    <button id="Padded" ${at(0, 100, 120, 32)} padding="6 14"/>
    <button id="OneSide" ${at(0, 200, 120, 32)} padding-left="3"/>`);
  expect(game.element("Icon")).toMatchObject({ position: "4,2", globalRect: "64,52,72,60" });
  expect(game.ask("mouse.move X=65 Y=53").under).toBe("Icon");
  expect(game.ask("cmd TEXT=Icon.x=1", "ui.element NAME=Icon").globalRect).toBe("61,52,69,60");
  expect([game.element("Padded").clientSize, game.element("OneSide").clientSize]).toEqual(["92,20", "117,32"]);
});

it("keeps the caption of a small button on one line inside it", () => {
  const game = fakeGame(`<button ${at(100, 100, 90, 24)}>New game</button>`);
  const texts = game.engine
    .window()
    .picture()
    .ops.filter((op) => op.kind === "text");
  expect(texts).toMatchObject([{ text: "New game", x: 145 - texts[0].width / 2 }]);
});

it("draws the words of a disabled control faintly", () => {
  const { ops } = fakeGame("<button>On</button><button disabled>Off</button>").engine.window().picture();
  expect(ops.flatMap((op) => (op.kind === "text" ? Math.round(op.alpha * 10) : []))).toEqual([10, 4]);
});

it("makes a scrollable of a box that scrolls, but not of one that only clips", () => {
  const game = fakeGame(
    `<div id="A" overflow="hidden"/><div id="B" overflow="auto"/><scroll id="C" overflow="hidden"/>`,
  );
  expect([..."ABC"].map((name) => game.element(name).class)).toEqual(["TUIElement", "TUIScrollable", "TUIScrollable"]);
});

it("runs on-click on a list and a scroll bar, and gives a chosen radio's value to its on-change", () => {
  const game = fakeGame(
    `<list ${at(0, 0, 100, 50)} on-click="set n = n + 1"/><scrollbar ${at(0, 60, 100, 16)} on-click="set n = n + 10"/>
    <input type="radio" value="{2}" ${at(0, 100, 100, 20)} on-change="set level = event.value + 1"/>`,
    { model: { n: 0 } },
  );
  for (const y of [5, 65, 105]) game.click(5, y);
  expect([game.value("n"), game.value("level")]).toEqual([11, 3]);
});

it("creates an element at 0,0 of a button", () => {
  const game = fakeGame('<button id="Go">Go</button>');
  expect(game.ask("cmd TEXT=UseParent Go; Create UIImage Icon", "ui.element NAME=Icon").position).toBe("0,0");
});

it("chooses an option by its text when none has the value", () => {
  const game = fakeGame('<select id="Quality" value="High"><option>Low</option><option>High</option></select>');
  expect(game.element("Quality").caption).toBe("High");
});
