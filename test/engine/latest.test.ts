import { describe, expect, it } from "vitest";
import { HALF_EM_FONT } from "../../layout/index.ts";
import { at, fakeGame } from "../support/engine.ts";

const dialect = "latest";

describe("an edit box in latest", () => {
  /** Its text starts at x = 106, and has room for 12 characters, each 8 wide. */
  function boxWith(attributes, options = {}) {
    const game = fakeGame(
      `<input id="E" type="text" ${at(100, 0, 109, 20)} ${attributes} on-submit="set sent = event.value"/>
       <button id="Ok" hotkey="Enter" ${at(0, 50, 9, 9)} on-click="set oks = oks + 1"/>`,
      { dialect, model: { sent: "", oks: 0 }, adapters: { font: HALF_EM_FONT }, ...options },
    );
    const state = () => game.engine.window().widgets()[0].children[0].state();
    return { ...game, state };
  }

  it("selects on the click that focuses it, and places the caret on a later one", () => {
    const game = boxWith('value="12345"');
    game.click(125, 9);
    expect(game.state().selection).toBe("0..5");
    game.engine.advance(320);
    game.click(125, 9);
    expect(game.state().selection).toBe("2..2");
  });

  it.each(["mouse.click X=125 Y=9", "signal EVENT=UI\\SetFocus\\E"])(
    "selects nothing on %s without select-on-focus",
    (request) => {
      const game = boxWith('value="12345" select-on-focus="false"');
      game.ask(request, "key.type TEXT=x");
      expect(game.state().text).toBe(request.startsWith("mouse") ? "12x345" : "12345x");
    },
  );

  it("keeps what a drag selected, outside the box too", () => {
    const game = boxWith('value="12345"');
    game.ask("mouse.down X=125 Y=9", "mouse.up X=141 Y=300");
    expect(game.state().selection).toBe("2..4");
  });

  it("scrolls while a drag rests beyond a side", () => {
    const game = boxWith(`value="${"x".repeat(60)}"`);
    game.ask("mouse.down X=125 Y=9", "mouse.move X=213 Y=9");
    const { caret } = game.state();
    // 10 pixels beyond the side, that is 160 pixels a second.
    game.engine.advance(1000);
    expect(game.state().caret - caret).toBe(20);
    game.ask("mouse.move X=0 Y=9");
    game.engine.advance(1000);
    expect(game.state().selection).toBe("0..2");
  });

  it.each([
    ["aB", [], "abcdéf"],
    ["ABCDÉ", [], "abcdéf"],
    ["abx", [], "abx"],
    ["ab", ["Left"], "ab"],
    ["ab", ["ctrl+A"], "ab"],
    ["ABCDÉF", [], "ABCDÉF"],
  ])("completes %s after the keys %j to %s", (typed, keys, text) => {
    const game = boxWith('completion="abcdéf"');
    game.ask("mouse.click X=125 Y=9", `key.type TEXT=${typed}`);
    game.tap(...keys, "Enter");
    expect([game.state().text, game.value("oks")]).toEqual([text, text === typed ? 1 : 0]);
  });

  it.each(["spec", "latest"])("keeps a plain Enter with takes-enter (%s)", (dialect) => {
    const game = boxWith('value="a" takes-enter', { dialect });
    game.click(125, 9);
    game.tap("shift+Enter");
    expect([game.signals().includes("UI/E/Enter"), game.value("sent")]).toEqual([true, ""]);
    game.tap("Enter");
    expect([game.value("sent"), game.value("oks")]).toEqual(["a", 0]);
  });
});

it.each([
  ["engine", 2],
  ["latest", 1],
])("fires a scene's hot key with further modifiers, or not (%s)", (dialect, count) => {
  const game = fakeGame("", { dialect });
  let fired = 0;
  game.script.scene("Menu").hotKey("Ctrl+Z", () => fired++);
  game.tap("rctrl+Z", "ctrl+shift+Z");
  expect(fired).toBe(count);
});

it.each([
  ["engine", 417, "600,374,700,416"],
  ["latest", 417, "540,438,640,480"],
  ["latest", 418, "540,375,640,417"],
])("places a combo box's list (%s, at %i)", (dialect, top, rect) => {
  const game = fakeGame(`<select ${at(600, top, 100, 20)} title="Hint"><option>a</option><option>b</option></select>`, {
    dialect,
  });
  game.ask(`mouse.move X=610 Y=${top}`);
  game.engine.advance(1100);
  game.click(610, top);
  const { children } = game.engine.window().widgets()[0];
  expect(Object.values(children.at(-1).rect).join()).toBe(rect);
  expect([children.at(-1).order, children.length]).toEqual(dialect === "latest" ? [65536, 2] : [1000, 3]);
});

describe("a scene", () => {
  function hiding() {
    const game = fakeGame("", {
      dialect,
      scenes: [{ name: "Ask", fullscreen: false, zOrder: 1, status: "active" }],
      files: { "Ask.xml": "<div/>" },
    });
    game.script.hideScene("Ask");
    game.script.showScene("Ask");
    const after = (ms) => {
      game.engine.advance(ms);
      return [
        game.script.scene("Ask").status,
        game.engine.window().widgetAt({ x: 1, y: 1 }) === game.engine.window().widgets()[1].id,
      ];
    };
    return { ...game, after };
  }

  it("that is shown while it hides waits for the hide, in latest", () => {
    const game = hiding();
    expect([game.after(480), game.after(40)]).toEqual([
      ["active", false],
      ["active", true],
    ]);
  });

  it("stays hidden if it is hidden again meanwhile", () => {
    const game = hiding();
    game.script.hideScene("Ask");
    expect(game.after(600)).toEqual(["frozen", false]);
  });

  it.each([25, 7, 200])("with frequency %i gets exactly that many steps a second, the first at once", (frequency) => {
    const game = fakeGame("", { scenes: [{ name: "Timed", ui: false, status: "background", frequency }] });
    let steps = 0;
    game.script.scene("Timed").handle({ onFrame: () => steps++ });
    game.engine.step();
    expect(steps).toBe(1);
    game.engine.step(180);
    expect(steps).toBe(1 + 3 * frequency);
    game.engine.frame({ elapsedMs: 5000 });
    expect(steps).toBe(1 + Math.floor(3.1 * frequency));
  });
});

it.each([
  ["engine", "00 00 FF FF 00"],
  ["latest", "00 80 FF 80 00"],
])("enlarges a white line (%s)", (dialect, reds) => {
  const size = { width: 20, height: 20 };
  const game = fakeGame(`<div ${at(5, 0, 1, 20)} background="#fff"/>`, {
    dialect,
    window: { width: 40, height: 40, canvas: size, render: size },
  });
  const answers = game.batch(...[8, 9, 10, 11, 12].map((x) => `pixel SPACE=client X=${x} Y=9`));
  expect(answers.map(({ color }) => color.slice(2, 4)).join(" ")).toBe(reds);
});

describe("in every dialect", () => {
  it("a right press with Ctrl held reaches the element", () => {
    const game = fakeGame(`<button id="B" ${at(0, 0, 9, 9)}/>`);
    game.ask("key.down KEY=LCtrl", "mouse.down BUTTON=right X=1 Y=1");
    expect(game.signals()).toEqual(["UI/B/MouseDown 2"]);
  });

  it("a hint that is written under a resting pointer shows", () => {
    const game = fakeGame(`<button id="B" ${at(0, 0, 9, 9)}/>`);
    game.ask("mouse.move X=1 Y=1", "fps METRICS=yes N=90");
    game.ask("cmd TEXT=B.hint=Late");
    game.engine.advance(1100);
    expect(game.ask("ui.tree").body).toContain("_hint");
  });

  it("each handler of a click sees what the one before has set", () => {
    const game = fakeGame(`<toggle ${at(0, 0, 9, 9)} on-click="set k = k + 100" on-change="set k = k + 1000"/>`, {
      model: { k: 0 },
    });
    game.click(1, 1);
    expect(game.value("k")).toBe(1100);
  });

  it("Ctrl+Shift+Z passes an edit box, and Ctrl+Z empties one that is unchanged", () => {
    const game = fakeGame(
      `<input id="E" type="text" value="abc" ${at(0, 0, 90, 20)}/><button ${at(0, 50, 9, 9)} hotkey="Ctrl+Shift+Z" on-click="set k = 1"/>`,
      { model: { k: 0 } },
    );
    game.click(1, 1);
    game.tap("ctrl+shift+Z");
    expect([game.value("k"), game.field("E", "text")]).toEqual([1, "abc"]);
    game.tap("ctrl+Z");
    expect(game.field("E", "text")).toBe("");
  });

  it("a scroll box moves a child that escapes its clipping, but not its own bar", () => {
    const game = fakeGame(
      `<scroll id="S" ${at(0, 0, 90, 90)}><div height="300" width="9"/><div id="C" ${at(20, 50, 9, 9)} parent-clip="false"/></scroll>`,
    );
    game.ask("mouse.wheel X=1 Y=1 DELTA=-100", "fps METRICS=yes N=30");
    expect([game.element("C").globalRect, game.element("S_scroll").globalRect]).toEqual(["20,20,29,29", "82,0,90,90"]);
  });

  it("a list keeps the hint of the line that was hovered last", () => {
    const game = fakeGame(`<list id="L" ${at(0, 0, 90, 90)}><option title="One">a</option></list>`);
    expect(game.ask("mouse.move X=5 Y=5", "mouse.move X=300 Y=5", "ui.element NAME=L").hint).toBe("One");
  });
});
