import { expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";

const window = { x: 30, y: 40, resizable: true, screen: { width: 1000, height: 700 } };
const change = (game, state) => {
  const answer = game.ask(`window.state STATE=${state}`);
  return answer.MSG ?? `${answer.state} ${answer.x},${answer.y} ${answer.windowWidth}x${answer.windowHeight}`;
};

it("goes through the states and back, with a signal for each windowed one", () => {
  const game = fakeGame("", { window });
  expect(
    "MAXIMIZED minimized fullscreen fullscreen normal windowed windowed normal normal"
      .split(" ")
      .map((state) => change(game, state)),
  ).toEqual([
    "maximized 0,0 1000x700",
    "minimized 0,0 1000x700",
    "fullscreen 0,0 1000x700",
    "fullscreen 0,0 1000x700",
    "the window is fullscreen: STATE=windowed first",
    "minimized 0,0 1000x700",
    "minimized 0,0 1000x700",
    "normal 30,40 640x480",
    "normal 30,40 640x480",
  ]);
  expect(game.heard("signal").map(({ path }) => path)).toEqual(
    ["MAXIMIZED", "MINIMIZED", "RESTORED"].map((name) => `ENGINE\\WINDOW\\${name}`),
  );
});

it("refuses what the window cannot do", () => {
  const game = fakeGame("", { window: { canFullscreen: false } });
  expect(change(game, "maximized")).toBe("only a resizable window can be maximized");
  expect(change(game, "fullscreen")).toBe("no fullscreen mode to switch to (altMode)");
  expect(change(game, "constructor")).toMatch(/^unknown STATE: constructor /);
});

it.each([{ altEnter: false }, { canFullscreen: false }])("passes Alt+Enter on with %j", (window) => {
  const game = fakeGame("", { window, dialect: "latest" });
  game.tap("alt+Enter");
  expect([game.ask("windows").state, game.heard("key").map(({ key }) => key)]).toEqual([
    "normal",
    ["LAlt", "Enter", "Enter", "LAlt"],
  ]);
});

it("runs while minimized, with no frames, no transitions, and a picture of the UI as it stands", () => {
  const game = fakeGame(`<button ${at(0, 0, 9, 9)} on-click="showScene('Ask')"/>`, {
    scenes: [{ name: "Ask", fullscreen: false, zOrder: 1 }],
    files: { "Ask.xml": '<div background="#00f"/>' },
  });
  const [waiting] = game
    .batch("fps METRICS=yes N=200", "window.state STATE=minimized", "pixel X=50 Y=50")
    .filter(({ ID }) => ID === "1");
  expect(waiting.MSG).toBe("the window is minimized: no frames are presented");
  const { frameNum } = game.ask("fps");
  expect(game.ask("mouse.click X=1 Y=1", "ui.hittest X=1 Y=1").hit).toBe("Ask");
  expect(game.ask("window.resize W=700 H=500", "pixel X=650 Y=50").color).toBe("FF0000FF");
  expect([game.ask("fps").frameNum, game.ask("fps METRICS=yes").STATUS]).toEqual([frameNum, "ERROR"]);
  expect(game.ask("window.state STATE=normal", "fps METRICS=yes N=2").STATUS).toBe("OK");
});
