import { describe, expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";

const button = (extra = "", options = {}) =>
  fakeGame(`<button id="B" ${at(0, 0, 100, 30)} on-click="set n = n + 1" ${extra}>Go</button>`, {
    model: { n: 0 },
    ...options,
  });

describe("a push button", () => {
  it("sends its signals in order, and clicks on the release", () => {
    const game = button();
    game.click(5, 5);
    expect(
      game.heard("signal").flatMap(({ path }) => (path.startsWith("UI") ? path.replaceAll("\\", "/") : [])),
    ).toEqual([
      "UI/Button/Over/B",
      "UI/onMouseOver/TUIButton/B",
      "UI/Button/Down/B",
      "UI/B/MouseDown",
      "UI/B/OnClick",
      "UI/Button/Click/B",
      "UI/Button/Up/B",
      "UI/B/MouseUp",
    ]);
    expect(game.value("n")).toBe(1);
  });

  it("does not click if the pointer left while it was pressed, or for another button", () => {
    const game = button();
    expect(game.ask("mouse.click X=5 Y=5 BUTTON=right").focus).toBe("B");
    game.batch("mouse.down", "mouse.move X=200 Y=5", "mouse.up X=5 Y=5");
    expect(game.value("n")).toBe(0);
  });

  it.each([
    ["spec", 2, []],
    ["engine", 1, [{ element: "B", reason: "guard" }]],
  ])("counts two clicks 50 ms apart as the %s dialect does", (dialect, clicks, lost) => {
    const game = button("", { dialect });
    game.batch("mouse.click X=5 Y=5 WAIT=no", "mouse.click X=6 Y=6");
    expect(game.value("n")).toBe(clicks);
    expect(game.heard("click-lost")).toMatchObject(lost);
  });

  it.each([
    ["disabled", "disabled", ["UI/B/ClickDisabled 1"]],
    ["hidden", "hidden", ["UI/Menu/MouseDown 1", "UI/Menu/MouseUp 1"]],
    ["pending", "pending", ["UI/Button/Down/B", "UI/B/MouseDown 1", "UI/Button/Up/B", "UI/B/MouseUp 1"]],
  ])("does not click when %s", (attribute, reason, signals) => {
    const game = button(attribute);
    game.click(5, 5);
    expect([game.value("n"), game.signals()]).toEqual([0, signals]);
    expect(game.heard("click-lost")).toMatchObject([{ element: "B", reason }]);
  });

  it("loses its click to a label over it, but not the signal UI\\Click", () => {
    const game = fakeGame(`<button id="B" ${at(0, 0, 99, 30)}/><label id="L" ${at(0, 0, 50, 30)}/>`);
    game.click(5, 5);
    expect(game.heard("click-lost")).toMatchObject([{ element: "B", reason: "covered", by: "L" }]);
    game.batch("input.mode MODE=physical", "signal EVENT=UI\\Click\\b");
    expect(game.heard("click")).toEqual([]);
    game.batch("signal EVENT=UI\\Click\\Nobody");
    expect(game.heard("click")).toMatchObject([{ element: "B" }]);
  });

  it("clicks on its hot key with exactly those modifiers, and on Enter or Space with the focus", () => {
    const game = button('hotkey="Ctrl+S"');
    game.tap("S", "ctrl+shift+S", "Enter", "ctrl+S");
    game.engine.advance(150);
    expect(game.signals()).toEqual([
      "UI/Button/Down/B",
      "UI/B/OnClick 1",
      "UI/Button/Click/B",
      "UI/Button/Up/B",
      "UI/Button/Up/B",
    ]);
    game.ask("signal EVENT=UI\\SetFocus\\B");
    game.tap("Space", "alt+Enter");
    expect(game.value("n")).toBe(3);
  });

  it("looks different when hovered, pressed and disabled", () => {
    const game = button();
    const looks = ["fps", "mouse.move X=5 Y=5", "mouse.down", "signal EVENT=UI\\Cmd\\Disable:B"].map((request) => {
      game.ask(request);
      return game.ask("pixel X=10 Y=15").color;
    });
    expect(new Set(looks).size).toBe(4);
  });

  it("is not the only thing that can have on-click", () => {
    const game = fakeGame(`<img ${at(0, 0, 9, 9)} hotkey="F5" on-click="set n = n + 1"/>`, { model: { n: 0 } });
    game.batch("mouse.click X=5 Y=5", "mouse.down X=50 Y=5", "mouse.up X=5 Y=5", "key.tap KEY=F5");
    expect(game.value("n")).toBe(2);
  });
});

describe("a toggle", () => {
  it.each(["toggle", 'input type="checkbox"', 'input type="radio"'])("flips on the press, as <%s>", (tag) => {
    const game = fakeGame(`<${tag} id="T" ${at(0, 0, 99, 20)} on-change="set on = event.value"/>`, {
      model: { on: false },
    });
    const off = game.ask("mouse.move X=9 Y=10", "pixel X=9 Y=10").color;
    expect(game.ask("mouse.down").focus).toBe("(none)");
    expect(game.signals()).toEqual(["UI/Button/Toggle/T", "UI/T/Toggle", "UI/T/OnClick 1", "UI/Button/Down/T"]);
    expect(game.ask("mouse.up", "pixel X=9 Y=10").color).not.toBe(off);
    expect(game.value("on")).toBe(true);
    game.ask("mouse.click");
    expect(game.value("on")).toBe(false);
  });

  it("switches the others of its group off, and stays on", () => {
    const game = fakeGame(
      `<group on-change="set choice = event.value"><toggle id="A" height="20" checked>a</toggle>
        <toggle id="B" height="20" value="bee" hotkey="B">b</toggle></group>`,
      { model: { choice: "" } },
    );
    game.batch("mouse.click X=5 Y=25", "mouse.click");
    expect(game.signals().slice(0, 4)).toEqual([
      "UI/Button/Toggle/A",
      "UI/A/Toggle",
      "UI/Button/Toggle/B",
      "UI/B/Toggle",
    ]);
    expect([game.field("A", "pressed"), game.field("B", "pressed"), game.value("choice")]).toEqual([
      false,
      true,
      "bee",
    ]);
    game.tap("B");
    expect(game.signals()).toEqual([]);
  });
});

describe("the focus", () => {
  const FORM = `<button id="A" height="20">a</button><p>text</p><button hidden/><div disabled><button/></div>
    <window id="W"><toggle id="B"/><input id="C" type="text"/></window>`;

  it("goes round the stops with Tab, once something has it", () => {
    const game = fakeGame(FORM);
    expect(game.tap("Tab").focus).toBe("(none)");
    game.batch("mouse.click X=5 Y=5", "mouse.click X=600 Y=400");
    expect(["Tab", "Tab", "Tab", "shift+Tab"].map((keys) => game.tap(keys).focus)).toEqual(["B", "C", "A", "C"]);
  });

  it("passes from a window to the child that last had it", () => {
    const game = fakeGame(FORM);
    const focus = (name) => game.ask(`cmd TEXT=${name}.SetFocus`, "mouse.move X=0 Y=0").focus;
    expect(["W", "C", "A", "Menu", "W"].map(focus)).toEqual(["B", "C", "A", "A", "C"]);
  });

  it.each(["UI\\Cmd\\Hide:W", "UI\\Cmd\\ToggleEnabled:C", "UI\\SetFocus", "UI\\SetFocus\\NIL", "Engine\\ActivateWnd"])(
    "is cleared by %s",
    (signal) => {
      const game = fakeGame(FORM);
      game.batch("cmd TEXT=C.SetFocus", `signal EVENT=${signal}`);
      expect(game.element("C").focused).toBe("false");
    },
  );
});

describe("a hint", () => {
  const hintLine = (game) => /_hint \[TUIHint\] (\d+,\d+) \S+ (\w+)/.exec(game.ask("ui.tree").body)?.slice(1).join(" ");

  it("comes after a second, fades after three, and stays in the tree", () => {
    const game = button('title="Help"');
    game.ask("mouse.move X=10 Y=10");
    game.engine.advance(850);
    expect(hintLine(game)).toBeUndefined();
    game.engine.advance(100);
    expect(hintLine(game)).toBe("15,32 visible");
    expect(game.signals()).toEqual(["UI/onHint/TUIButton/B"]);
    expect(game.ask("pixel X=17 Y=40").color).toBe("FFFFF6D5");
    game.engine.advance(3500);
    expect(hintLine(game)).toBe("15,32 hidden");
  });

  it("comes sooner after another, and replaces it", () => {
    const game = button('title="Help"');
    game.ask("mouse.move X=10 Y=10");
    game.engine.advance(1000);
    game.batch("mouse.move X=200 Y=10", "mouse.move X=20 Y=10");
    game.engine.advance(250);
    expect([hintLine(game), game.element("Menu").childCount]).toEqual(["25,32 visible", "2"]);
  });
});

it("has the engine's debugging aids: Ctrl with the right button drags, and with the middle one names", () => {
  const game = button();
  game.batch("key.down KEY=LCtrl", "mouse.down BUTTON=right X=5 Y=5", "mouse.up BUTTON=right X=25 Y=15");
  expect(game.element("B").position).toBe("20,10");
  expect(game.ask("mouse.click BUTTON=middle", "ui.tree").body).toContain("_hint");
});
