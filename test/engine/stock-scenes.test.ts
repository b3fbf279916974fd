import { describe, expect, it } from "vitest";
import { readManifest } from "../../engine/index.ts";
import { at, fakeGame } from "../support/engine.ts";

const stock = ["console", "loading", "message"];
const stockGame = (ui = "", options = {}) => fakeGame(ui, { window: { stock }, ...options });
const answers = (game) => game.heard("signal").flatMap(({ path }) => (path.startsWith("T\\") ? path.slice(2) : []));

it("lists the stock scenes around the game's own, which still starts active", () => {
  const lines = stockGame()
    .ask("scenes")
    .body.replace(/\n +\w+:/g, "")
    .split("\n");
  expect(lines).toEqual([
    "SCENE: CONSOLE frozen 16711680 12 false TConsoleScene",
    "SCENE: MessageScene frozen 100 20 false TMessageScene",
    "SCENE: Menu active 0 0 true TUIScene",
    "SCENE: TLoadingScene frozen -1 0 true TLoadingScene",
  ]);
});

it.each([
  [[{}, { stock }], "windows[1].stock: only the main window"],
  [[{ stock, scenes: [{ name: "Console" }] }], 'windows[0].scenes[0].name: "Console" is taken'],
  [[{ stock: ["tweaker"] }], 'windows[0].stock[0]: found "tweaker"'],
])("refuses %j", (windows, message) => {
  expect(() => readManifest(JSON.stringify({ windows }))).toThrow(message);
});

describe("the message box", () => {
  it("has its panel and three buttons from the start", () => {
    const game = stockGame();
    expect(game.ask("ui.tree SCENE=MessageScene").body.split("\n").slice(1)).toEqual([
      "  UI: Message\\Wnd [TUIElement] 120,140 400x200 visible enabled",
      '    UI: Message\\OK [TUIButton] 275,288 90x35 visible enabled caption="Ok"',
      '    UI: Message\\YES [TUIButton] 205,288 90x35 visible enabled caption="Yes"',
      '    UI: Message\\NO [TUIButton] 345,288 90x35 visible enabled caption="No"',
    ]);
    expect(game.element("Message\\Wnd")).toMatchObject({ anchors: "0.5,0.5,0.5,0.5", pivot: "0.5,0.5" });
    expect(game.element("Message\\NO")).toMatchObject({ anchors: "0.5,1,0.5,1", position: "270,165" });
    expect(game.heard("problem")).toEqual([]);
  });

  it("is sized by its lines, is modal, and opens in 200 ms", () => {
    const game = stockGame(
      `<button ${at(0, 0, 9, 9)} on-click="showConfirm('[Sure?]~a {b}~c', 'T\\y', 'T\\n')"/>`.replace("{b}", "b"),
    );
    game.click(1, 1);
    expect(game.ask("ui.hittest X=320 Y=200")).toMatchObject({ hit: "(none)", modal: "MessageScene" });
    game.engine.advance(200);
    expect(game.ask("ui.hittest X=320 Y=200").hit).toBe("Message\\Wnd");
    expect(game.element("Message\\Wnd")).toMatchObject({ size: "400,220", caption: "", childCount: "3" });
    expect([game.element("Message\\OK").visible, game.element("Message\\NO").caption]).toEqual(["false", "Cancel"]);
  });

  it.each([
    ["showMessage", "key.tap KEY=Enter", ["y"]],
    ["showMessage", "key.tap KEY=Escape", []],
    ["showQuestion", "key.tap KEY=Enter", ["y"]],
    ["showQuestion", "key.tap KEY=Escape", ["n"]],
    ["showConfirm", "mouse.click X=390 Y=280", ["n"]],
    ["showConfirm", "signal EVENT=UI\\Message\\YES\\OnClick", ["y"]],
  ])("answers %s by %s", (call, request, sent) => {
    const game = stockGame();
    game.script[call]("Well?", "T\\y", "T\\n");
    game.engine.advance(220);
    game.ask(request);
    game.engine.advance(170);
    expect([answers(game), game.script.scene("MessageScene").status]).toEqual([sent, "frozen"]);
  });

  it("shows the next message once the first has closed", () => {
    const game = stockGame();
    game.script.showMessage("one", "T\\1");
    game.script.showMessage(`${"wide ".repeat(12)}\r\ntwo`, "T\\2");
    game.ask("signal EVENT=UI\\Message\\OK\\OnClick", "signal EVENT=UI\\Message\\OK\\OnClick");
    expect([answers(game), game.element("Message\\Wnd").size]).toEqual([["1"], "400,150"]);
    game.engine.advance(400);
    expect(game.element("Message\\Wnd").size).toMatch(/^5\d\d,180$/);
    game.tap("Enter");
    expect(answers(game)).toEqual(["2"]);
  });

  it("says what to add to a game that has none", () => {
    expect(() => fakeGame().script.showMessage("x")).toThrow('"stock": ["message"]');
  });
});

describe("the console", () => {
  it.each([
    ["ConsoleWnd", "TUIWindow 10,10 490,361 0,0 0,0,0,0"],
    ["ConsoleFilter", "TUIElement 456,4 160,22 1,0 1,0,1,0"],
    ["ConsoleTimeBtn", "TUIToggleButton 0,0 38,22 0,0 0,0,0,0"],
    ["ConsoleSeverity", "TUIComboBox 42,0 116,22 0,0 0,0,0,0"],
    ["ConsoleMain", "TUIImage 0,0 462,318 0,0 0,0,1,1"],
    ["Console\\Input", "TUIEditBox 0,336 460,18 0,1 0,1,1,1"],
    ["Console\\Enter", "TUIButton 480,336 20,18 1,1 1,1,1,1"],
    ["Console\\Scroll", "TUIScrollBar 480,0 18,317 1,0 1,0,1,1"],
  ])("has %s", (name, expected) => {
    const element = stockGame().element(name);
    expect(["class", "position", "size", "pivot", "anchors"].map((field) => element[field]).join(" ")).toBe(expected);
  });

  it.each([
    ["engine", ""],
    ["latest", "~"],
  ])("runs and recalls what is typed (%s)", (dialect, dropped) => {
    const game = stockGame("", { dialect, model: { n: 0 } });
    expect(game.tap("win+Tilde").focus).toBe("Console\\Input");
    game.ask(`key.type TEXT=${dropped}n=n+2`, "key.tap KEY=Enter");
    expect([game.value("n"), game.field("Console\\Input", "text")]).toEqual([2, ""]);
    game.ask("key.tap KEY=Up", "signal EVENT=UI\\Click\\Console\\Enter", "signal EVENT=UI\\SetFocus\\Console\\Input");
    game.ask("key.tap KEY=Up", "key.type TEXT=x");
    expect([game.value("n"), game.field("Console\\Input", "text")]).toEqual([4, "x"]);
  });

  it("leaves the keys to the game unless its edit box has the focus, and freezes from inside", () => {
    const game = stockGame(`<input id="E" type="text" ${at(520, 0, 99, 20)}/>`);
    game.tap("win+Tilde");
    game.ask("mouse.click X=530 Y=9", "key.type TEXT=a");
    expect([game.field("E", "text"), game.tap("win+Tilde").focus]).toEqual(["a", "CONSOLE"]);
    game.tap("win+Tilde");
    expect(game.script.scene("CONSOLE").status).toBe("frozen");
  });
});
