import { describe, expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";

function threeScenes(dialog = {}, options = {}) {
  const ui = `<button id="Go" ${at(0, 0, 100, 30)} on-click="switchTo('Level')"/>
    <button id="Ask" ${at(0, 40, 100, 30)} hotkey="F1" on-click="showScene('Dialog')"/>`;
  return fakeGame(ui, {
    scenes: [
      { name: "Level", class: "TLevel", frequency: 20 },
      { name: "Dialog", fullscreen: false, zOrder: 100, ...dialog },
    ],
    files: {
      "Level.xml": `<div background="#0000ff"><button id="Back" ${at(0, 0, 100, 30)} on-click="switchTo('Menu')"/></div>`,
      "Dialog.xml": `<div><button id="No" ${at(200, 200, 100, 30)} on-click="hideScene('Dialog')"/></div>`,
    },
    ...options,
  });
}

const summary = (game) =>
  [...game.ask("scenes").body.matchAll(/SCENE: (\w+)\n {2}status: (\w+)\n {2}zOrder: (\S+)/g)].map((match) =>
    match.slice(1).join(" "),
  );

describe("scenes", () => {
  it("lists three by descending zOrder, and two as they were created", () => {
    expect(summary(threeScenes())).toEqual(["Dialog frozen 100", "Menu active 0", "Level frozen 0"]);
    const two = fakeGame("", { scenes: [{ name: "Top", zOrder: 5, ui: false, status: "background", frequency: 12 }] });
    expect(two.ask("scenes").body).toBe(
      "SCENE: Menu\n  status: active\n  zOrder: 0\n  frequency: 0\n  fullscreen: true\n  class: TUIScene\n" +
        "SCENE: Top\n  status: background\n  zOrder: 5\n  frequency: 12\n  fullscreen: true\n  class: TUIScene",
    );
    expect(two.ask("ui.tree SCENE=top").MSG).toBe("scene not found: top");
  });

  it("filters on any ACTIVE_ONLY, an empty one only in the spec dialect", () => {
    const count = (dialect, value) =>
      threeScenes({}, { dialect }).ask(`scenes ACTIVE_ONLY=${value}`).body.match(/SCENE/g);
    expect([count("engine", "no"), count("engine", ""), count("spec", "")].map((all) => all.length)).toEqual([1, 3, 1]);
    const idle = fakeGame("", { window: { scenes: [{ name: "Menu", status: "frozen" }] } });
    expect(idle.ask("scenes ACTIVE_ONLY=1").MSG).toBe("no scenes available");
  });

  it("takes 250 ms to switch, and loses a click meanwhile", () => {
    const game = threeScenes();
    const [clicked, hit] = game.batch("mouse.click X=5 Y=5", "ui.hittest X=5 Y=5", "mouse.click");
    expect([clicked.under, hit.hit]).toEqual(["(none)", "(none)"]);
    expect(game.heard("click-lost")).toMatchObject([{ element: "Back", reason: "transition" }]);
    expect(summary(game).slice(1)).toEqual(["Level active 1", "Menu active 0"]);
    game.engine.advance(250);
    expect(summary(game).slice(1)).toEqual(["Level active 1", "Menu frozen 0"]);
    expect(game.ask("input.state")).toMatchObject({ under: "Back", focus: "(none)" });
    expect(game.ask("pixel X=300 Y=300").color).toBe("FF0000FF");
    expect(game.element("Menu")).toMatchObject({ visible: "false", enabled: "false", order: "0" });
    game.click(5, 5);
    expect(summary(game).slice(1)).toEqual(["Menu active 1", "Level active 0"]);
  });

  it("steps a scene at its frequency unless it is frozen", () => {
    const game = threeScenes();
    const steps = [];
    game.script.scene("Level").handle({ onFrame: ({ elapsedMs }) => steps.push(elapsedMs) });
    game.engine.advance(1000);
    game.script.switchTo("Level");
    game.engine.advance(200);
    expect(steps).toEqual([50, 50, 50, 50]);
  });

  it("obeys the three scene signals in the next frame", () => {
    const game = threeScenes();
    expect(game.ask("signal EVENT=Engine\\Cmd\\ShowWindow\\Dialog", "ui.hittest").modal).toBe("(none)");
    expect(game.ask("ui.hittest").modal).toBe("Dialog");
    game.batch("signal EVENT=Engine\\Cmd\\HideWindow\\Dialog", "signal EVENT=Engine\\Cmd\\SwitchToScene\\Level");
    game.engine.advance(300);
    expect(summary(game)).toEqual(["Dialog frozen 100", "Level active 1", "Menu frozen 0"]);
  });
});

describe("a dialog", () => {
  it("is modal at once, shuts out the mouse and the keys, and gives them back", () => {
    const game = threeScenes();
    expect(game.click(5, 45)).toMatchObject({ focus: "Dialog", focusClass: "TUIElement" });
    game.engine.advance(250);
    expect(game.click(5, 5).under).toBe("(none)");
    expect(game.heard("click-lost")).toMatchObject([{ element: "Go", reason: "modal", by: "Dialog" }]);
    expect(game.ask("ui.hittest X=5 Y=5").body).toBe(
      "hit: Dialog\nhitClass: TUIElement\nchain: Dialog\nenabled: true\nmodal: Dialog",
    );
    expect(game.tap("F1", "Tab").focus).toBe("No");
    expect(game.heard("click")).toMatchObject([{ element: "Ask" }]);
    expect(game.tap("Enter").focus).toBe("(none)");
    expect(game.click(5, 5).under).toBe("(none)");
    expect(game.heard("click").map(({ element }) => element)).toEqual(["No", "Go"]);
  });

  it("lets the pointer past if it is not modal, although ui.hittest stops at its root", () => {
    const game = threeScenes({ modal: false, status: "active" });
    expect(game.batch("mouse.move X=5 Y=5", "ui.hittest X=5 Y=5")).toMatchObject([
      { under: "Go" },
      { hit: "Dialog", modal: "(none)" },
    ]);
  });

  it("hands the modal state back to the dialog under it", () => {
    const dialogs = ["A", "B"].map((name) => ({ name, ui: "Empty", fullscreen: false, status: "active" }));
    const game = fakeGame("", { scenes: dialogs, files: { "Empty.xml": "<div/>" } });
    expect(game.ask("ui.hittest").modal).toBe("B");
    game.script.hideScene("B");
    expect(game.batch("ui.hittest", "input.state")).toMatchObject([{ modal: "A" }, { focus: "A" }]);
  });
});

describe("a scene's own code", () => {
  function listening(game) {
    const seen = [];
    game.script.scene("Menu").handle({
      onMouseMove: ({ x }) => seen.push(`move ${x}`),
      onMouseBtn: ({ button, down }) => seen.push(`${button} ${down}`),
      onMouseWheel: ({ delta }) => seen.push(`wheel ${delta}`),
      onKeyDown: ({ key }) => seen.push(`+${key}`),
      onKeyUp: ({ key }) => seen.push(`-${key}`),
      onSignal: ({ path, tag }) => seen.push(`${path} ${tag}`),
    });
    return seen;
  }

  it("hears moves and the wheel over the background, and buttons everywhere", () => {
    const game = fakeGame(`<label ${at(100, 0, 100, 100)}/>`);
    const seen = listening(game);
    game.batch("mouse.wheel DELTA=1 X=50 Y=5", "mouse.wheel DELTA=2 X=110 Y=5", "mouse.click X=120 Y=5");
    game.batch("mouse.move X=250 Y=5", "signal EVENT=Scenes\\menu\\a\\b TAG=3");
    expect(seen).toEqual(["move 50", "wheel 1", "move 110", "left true", "left false", "move 250", "a\\b 3"]);
  });

  it("hears the keys that neither the UI nor its own hot keys took, and every release", () => {
    const game = fakeGame(`<input type="text" ${at(0, 0, 100, 30)}/>`);
    game.click(5, 5);
    const seen = listening(game);
    game.script.scene("Menu").hotKey("Ctrl+F2", () => seen.push("hot"));
    game.tap("A", "Up", "ctrl+shift+F2");
    expect(seen.join(" ")).toBe("-A +Up -Up +LCtrl +LShift hot -F2 -LShift -LCtrl");
  });

  it("hears buttons but not keys under a modal dialog", () => {
    const game = threeScenes({ status: "active" });
    const seen = listening(game);
    game.batch("mouse.click", "key.tap KEY=A");
    expect(seen).toEqual(["left true", "left false"]);
  });
});
