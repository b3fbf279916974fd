import { describe, expect, it } from "vitest";
import { answersIn, at, batchText, fakeGame } from "../support/engine.ts";

const BUTTON = `<button id="Go" ${at(10, 10, 100, 30)} on-click="set n = n + 1">Go</button>`;
const TOOLS = { windows: [{ name: "Tools", scenes: [{ name: "Palette" }] }], files: { "Palette.xml": "<div/>" } };

describe("the input state", () => {
  it("starts as the document says", () => {
    expect(fakeGame("", { virtual: false }).ask("input.state").body).toBe(
      "window: main\nmode: physical\nposition: outside\nbuttons: none\nunder: (none)\nkeys: none\nfocus: (none)\n" +
        "queued: 0\nframe: 0",
    );
  });

  it("has every field, in order, after a press", () => {
    expect(fakeGame(BUTTON).ask("mouse.down BUTTON=right", "mouse.down X=20 Y=15").body).toBe(
      "window: main\nticket: 3\nstate: done\nmode: virtual\nposition: 20,15\nbuttons: left,right\nunder: Go\n" +
        "underClass: TUIButton\nkeys: none\nfocus: Go\nfocusClass: TUIButton\nqueued: 0\nframe: 3",
    );
  });

  it("shows the state from before its own operations with WAIT: no", () => {
    const game = fakeGame("", { virtual: false });
    expect(game.batch("input.mode MODE=Virtual WAIT=no", "mouse.click X=1 Y=1 WAIT=off", "input.wait")).toMatchObject([
      { ticket: "1", state: "queued", mode: "physical", queued: "1" },
      { ticket: "4", state: "queued", queued: "4" },
      { ticket: "4", state: "done", mode: "virtual", queued: "0", under: "Menu", underClass: "TUIElement" },
    ]);
  });

  it("has no ticket for input.wait on an empty queue, or for a reset in physical mode", () => {
    const answers = fakeGame("", { virtual: false }).batch("input.wait", "input.reset WAIT=x");
    for (const { body } of answers) expect(body).toMatch(/^window: main\nmode: physical\n/);
  });

  it.each([
    ["input.mode MODE=virtual", 1],
    ["input.reset", 1],
    ["mouse.move X=1 Y=1", 1],
    ["mouse.down", 1],
    ["mouse.wheel DELTA=-360 X=1 Y=1", 2],
    ["mouse.click SPACE=ignored", 2],
    ["mouse.click X=1 Y=1", 3],
    ["key.tap KEY=S MODS=ctrl + rshift", 6],
    ["key.type TEXT=a🙂", 3],
  ])("gives %s %i operations, one a frame", (request, count) => {
    expect(fakeGame().ask(request)).toMatchObject({ ticket: String(count), frame: String(count) });
  });

  it("lists keys as they went down in the spec dialect, and by scancode in the engine's", () => {
    const hold = (dialect) => fakeGame("", { dialect }).ask("key.down KEY=LCtrl", "key.down SCAN=88", "key.down KEY=s");
    expect([hold("spec").keys, hold("engine").keys]).toEqual(["LCtrl,NumEnter,S", "S,NumEnter,LCtrl"]);
  });

  it("reports the last operation's frame in the spec dialect, and the latest frame in the engine's", () => {
    const frames = (dialect) => {
      const game = fakeGame("", { dialect });
      game.ask("mouse.move X=1 Y=1");
      const [state, fps] = game.batch("input.state", "fps");
      return [state.frame, fps.frameNum];
    };
    expect([frames("spec"), frames("engine")]).toEqual([
      ["1", "7"],
      ["12", "13"],
    ]);
  });

  it.each(["spec", "engine"])("shows the focus that a key has just moved (%s)", (dialect) => {
    const game = fakeGame(`${BUTTON}<button id="Next" ${at(0, 50, 9, 9)}/>`, { dialect, model: { n: 0 } });
    expect(game.ask("mouse.click X=20 Y=20", "key.down KEY=Tab").focus).toBe("Next");
  });
});

describe("operations", () => {
  it("leaves the canvas with no button held, and stops at its edge with one", () => {
    const answers = fakeGame().batch("mouse.move X=640 Y=5", "mouse.down", "mouse.move X=900 Y=-5", "mouse.up");
    expect(answers.map((answer) => answer.position)).toEqual(["outside", "outside", "639,0", "639,0"]);
  });

  it("sends the device signals with their tags", () => {
    const game = fakeGame();
    game.batch("mouse.click X=3 Y=2 BUTTON=right", "mouse.wheel DELTA=120", "key.tap KEY=A", "key.type TEXT=é");
    const sent = game.heard("signal").filter(({ path }) => !path.startsWith("UI"));
    expect(sent.map(({ path, tag }) => `${path} ${tag}`)).toEqual([
      `MOUSE\\MOVE ${3 + 2 * 65536}`,
      "MOUSE\\BTNDOWN 2",
      "MOUSE\\BTNUP 2",
      "MOUSE\\SCROLL 120",
      `KBD\\KEYDOWN ${65 + 4 * 65536}`,
      `KBD\\KEYUP ${65 + 4 * 65536}`,
      "KBD\\UNICHAR 233",
    ]);
  });

  it.each([
    ["z", "Z", 90, 29],
    ["D0", "0", 48, 39],
    ["bracketr", "]", 221, 48],
    ["Tilde", "~", 192, 53],
    ["F12", "F12", 123, 69],
    ["EndKey", "End", 35, 77],
    ["Num9", "Num9", 105, 97],
    ["Num.", "Num.", 110, 99],
    ["RWin", "RWin", 92, 231],
    ["MediaPlayPause", "MediaPlayPause", 179, 261],
  ])("knows the key %s", (spelling, key, code, scancode) => {
    const game = fakeGame();
    const seen = [];
    game.script.scene("Menu").handle({ onKeyDown: (event) => seen.push(event) });
    expect(game.ask(`key.down KEY=${spelling}`).keys).toBe(key);
    expect(seen).toMatchObject([{ key, code, scancode }]);
  });

  it("wraps a tap in its modifiers, and shows them as they are after each event", () => {
    const game = fakeGame();
    game.ask("key.tap KEY=S MODS=shift,ralt");
    expect(game.heard("key").map(({ key, down, modifiers }) => `${down ? "+" : "-"}${key} ${modifiers}`)).toEqual([
      "+LShift 1",
      "+RAlt 5",
      "+S 5",
      "-S 5",
      "-RAlt 1",
      "-LShift 0",
    ]);
  });

  it("holds a key for HOLD, with one press and one release", () => {
    const game = fakeGame();
    const menu = game.script.scene("Menu");
    const frames = { down: 0, pressed: 0, released: 0 };
    menu.handle({
      onFrame() {
        frames.down += menu.isKeyDown("Up");
        frames.pressed += menu.isKeyPressed("Up");
        frames.released += menu.isKeyReleased("Up");
      },
    });
    game.ask("key.tap KEY=Up HOLD=2000", "mouse.move X=1 Y=1");
    expect(frames).toEqual({ down: 120, pressed: 1, released: 1 });
  });

  it("drops a character while Ctrl is the only modifier held", () => {
    const game = fakeGame();
    let typed = "";
    game.script.scene("Menu").handle({ onText: (character) => (typed += character) });
    game.batch("key.down KEY=LCtrl", "key.type TEXT=a", "key.down KEY=RAlt", "key.type TEXT=b");
    expect(typed).toBe("b");
  });

  it.each(["input.reset", "input.mode MODE=physical"])("cancels a press without a click on %s", (request) => {
    const game = fakeGame(BUTTON, { model: { n: 0 } });
    const after = game.ask("mouse.down X=20 Y=20", "key.down KEY=Z", "key.down KEY=A", request);
    expect(after).toMatchObject({ position: "outside", buttons: "none", keys: "none", under: "(none)", focus: "Go" });
    expect(game.value("n")).toBe(0);
    expect(game.heard("key").map(({ key }) => key)).toEqual(["Z", "A", "A", "Z"]);
  });

  it("resets nothing when the mode does not change", () => {
    expect(fakeGame().ask("key.down KEY=A", "input.mode MODE=virtual").keys).toBe("A");
  });
});

describe("physical input", () => {
  const click = ({ engine }) => {
    engine.window().inject({ kind: "move", x: 20, y: 20 });
    for (const down of [true, false]) engine.window().inject({ kind: "button", button: "left", down });
    engine.step();
  };

  it("works in physical mode without showing in the input state, and is ignored in virtual mode", () => {
    const game = fakeGame(BUTTON, { model: { n: 0 }, virtual: false });
    click(game);
    expect(game.ask("input.state")).toMatchObject({ position: "outside", focus: "(none)" });
    game.ask("input.mode MODE=virtual");
    click(game);
    expect(game.value("n")).toBe(1);
  });

  it("is cancelled when the robot takes over", () => {
    const game = fakeGame(BUTTON, { model: { n: 0 }, virtual: false });
    const window = game.engine.window("main");
    window.inject({ kind: "move", x: 20, y: 20, space: "client" });
    window.inject({ kind: "button", button: "left", down: true });
    window.inject({ kind: "key", key: "W", down: true });
    window.inject({ kind: "text", text: "w" });
    game.engine.step();
    expect(window.input).toMatchObject({ mode: "physical", pointer: { x: 20, y: 20 }, buttons: ["left"], keys: ["W"] });
    game.ask("input.mode MODE=virtual");
    expect(window.input).toMatchObject({ mode: "virtual", pointer: undefined, buttons: [], keys: [] });
    expect(game.value("n")).toBe(0);
    expect(() => window.inject({ kind: "key", key: "Any", down: true })).toThrow("unknown key: Any");
  });
});

describe("several windows", () => {
  it("each have their own mode, tickets and keys", () => {
    const game = fakeGame("", { ...TOOLS, virtual: false });
    expect(
      game.batch(
        "input.mode MODE=virtual WINDOW=tools",
        "key.down KEY=A WINDOW=TOOLS",
        "input.mode MODE=physical WINDOW=0",
      ),
    ).toMatchObject([{ window: "Tools" }, { ticket: "2", keys: "A" }, { window: "main", ticket: "1", keys: "none" }]);
    expect(game.heard("key")).toMatchObject([{ window: "Tools", scene: "Palette" }]);
  });

  it("refuses a command whose window closes under it, even if it opens again", async () => {
    const game = fakeGame("", TOOLS);
    const answers = new Promise((resolve) =>
      game.engine.post(batchText("key.tap KEY=A HOLD=5000 WINDOW=Tools", "input.state WINDOW=Tools"), resolve),
    );
    game.engine.advance(300);
    game.engine.window("Tools").close();
    game.engine.window("Tools").open();
    game.engine.step();
    expect(answersIn(await answers)).toMatchObject([
      { MSG: "window closed before the input was applied" },
      { keys: "none", queued: "0" },
    ]);
  });

  it("can be closed between two operations of a command, by a hook", () => {
    const { engine, ask } = fakeGame("", TOOLS);
    const tools = engine.window("Tools");
    engine.afterFrame(() => tools.input.queued === 1 && tools.close());
    expect(ask("mouse.click WINDOW=Tools").MSG).toBe("window closed before the input was applied");
  });

  it("opens and closes from actions, and answers the click that closed it", () => {
    const game = fakeGame(`<button on-click="openWindow('Tools')">a</button>`, {
      windows: [{ name: "Tools", open: false, scenes: [{ name: "Palette" }] }],
      files: { "Palette.xml": `<div><button on-click="closeWindow('Tools')">b</button></div>` },
    });
    const click = "mouse.click X=5 Y=5";
    expect(game.batch(click, `${click} WINDOW=Tools`, `${click} WINDOW=Tools`)).toMatchObject([
      { window: "main" },
      { window: "Tools", state: "done", buttons: "none" },
      { MSG: "window not found: Tools" },
    ]);
    expect(game.heard("window").map(({ window, open }) => `${window} ${open}`)).toEqual([
      "Main true",
      "Tools true",
      "Tools false",
    ]);
  });

  it("finds neither a closed window nor its elements, and lists only the main one", () => {
    const game = fakeGame("", TOOLS);
    expect(game.ask("windows").body).not.toContain("Tools");
    expect(game.ask("ui.tree").body).not.toContain("Palette");
    expect(game.element("Palette").STATUS).toBe("OK");
    game.script.closeWindow("Tools");
    expect(game.batch("input.state WINDOW=Tools", "ui.element NAME=Palette")).toMatchObject([
      { MSG: "window not found: Tools" },
      { MSG: "element not found: Palette" },
    ]);
  });
});
