import { expect, it } from "vitest";
import { fakeGame } from "../support/engine.ts";

const MAIN_ONLY = "only main window is supported (WINDOW=0/main)";
const BOTH_XY = "X and Y should be both specified or both omitted";
const SPACE = "unknown SPACE: world (expected canvas or client)";
const DELTA = "DELTA should be a non-zero integer (120 per notch, positive - away from the user)";
const modifier = (part) => `unknown modifier in MODS: ${part} (expected shift, ctrl, alt, win, or with l/r)`;

/** Where a request has two mistakes, the row also shows which is checked first. */
const ERRORS = [
  ["window.move WINDOW=Tools", MAIN_ONLY],
  ["window.resize WINDOW=1", MAIN_ONLY],
  ["window.move X=1 W=5", "X and Y parameters required"],
  ["window.move X=1 Y=1 W=5", "W and H should be both specified or both omitted"],
  ["window.resize W=5 H=0 X=1", "W and H parameters should be >0"],
  ["window.resize W=5 H=5 Y=1", BOTH_XY],
  ["window.resize W=16385 H=5", "16385x5 is too large: a side of a window is limited to 16384"],
  ["ui.tree SCENE=Nowhere", "scene not found: Nowhere"],
  ["ui.element", "NAME parameter required"],
  ["ui.element NAME=__proto__", "element not found: __proto__"],
  ["signal TAG=1", "EVENT parameter required"],
  ["cmd TEXT=", "TEXT parameter required"],
  ["constructor", "unknown command: constructor"],
  ["var.get NAME=a", "unknown command: var.get"],
  ["screenshot SPACE=World X=700", SPACE],
  ["screenshot X=700", "region 700,0,-60,480 is outside the picture 0,0,640,480"],
  ["screenshot Y=-1 H=5", "region 0,-1,640,5 is outside the picture 0,0,640,480"],
  ["pixel SPACE=World", SPACE],
  ["pixel X=640", "point is outside the canvas"],
  ["pixel Y=480 SPACE=client", "point is outside the picture"],
  ["input.mode WINDOW=x", "MODE should be virtual or physical"],
  ["input.mode MODE=virtual WINDOW=Nope WAIT=x", "window not found: Nope"],
  ["input.mode MODE=virtual WAIT=later", "WAIT should be yes or no"],
  ["input.reset WAIT=later", "WAIT should be yes or no"],
  ["input.state WINDOW=1", "window not found: 1"],
  ["input.wait WINDOW=mainwnd", "window not found: mainwnd"],
  ["mouse.move WINDOW=x", "X and Y parameters required"],
  ["mouse.move X=1", BOTH_XY],
  ["mouse.move X=1.5 Y=1 SPACE=World", "X and Y should be integers"],
  ["mouse.move X=2147483648 Y=1", "X and Y should be integers"],
  ["mouse.move X=1 Y=1 SPACE=World WINDOW=x", SPACE],
  ["mouse.click BUTTON=Fourth X=1", "unknown BUTTON: fourth (expected left, right or middle)"],
  ["mouse.up WAIT=x", "button is not down: "],
  ["mouse.up BUTTON=Right", "button is not down: Right"],
  ["mouse.down BUTTON=3", "button is already down: 3"],
  ["mouse.click BUTTON=middle", "button is already down: middle"],
  ["mouse.wheel X=1", DELTA],
  ["mouse.wheel DELTA=0", DELTA],
  ["mouse.wheel DELTA=1.5", DELTA],
  ["key.down KEY=A SCAN=4", "KEY and SCAN are mutually exclusive"],
  ...["Shift", "Esc", "NumEnter", "Scan4", "`"].map((key) => [`key.down KEY=${key}`, `unknown KEY: ${key}`]),
  ...["0", "512", "x"].map((scan) => [`key.up SCAN=${scan}`, "SCAN should be a scancode 1..511"]),
  ["key.tap MODS=x", "KEY or SCAN parameter required"],
  ["key.tap KEY=A MODS=ctrl+Meta HOLD=x", modifier("meta")],
  ["key.tap KEY=A MODS=ctrl+", modifier("")],
  ["key.tap KEY=A MODS=eft", modifier("eft")],
  ["key.tap KEY=A HOLD=60001 WINDOW=x", "HOLD should be 0..60000 (milliseconds)"],
  ["key.tap KEY=A MODS=ctrl,lctrl", "key is already down: LCtrl"],
  ["key.tap KEY=lshift MODS=shift", "key is already down: LShift"],
  ["key.down KEY=d1", "key is already down: 1"],
  ["key.up SCAN=100", "key is not down: Scan100"],
  ["key.type WINDOW=x", "TEXT parameter required"],
  [`key.type TEXT=${"🙂".repeat(501)}`, "TEXT is too long: 1002 > 1000 UTF-16 units"],
];

it.each(ERRORS)("refuses %s alike in both dialects, and queues nothing", (request, message) => {
  for (const dialect of ["spec", "engine"]) {
    const game = fakeGame("", { dialect });
    game.batch("mouse.down BUTTON=middle", "key.down KEY=1");
    const [refusal, next] = game.batch(request, "input.reset");
    expect(refusal).toMatchObject({ STATUS: "ERROR", body: `MSG: ${message}` });
    expect(next.ticket).toBe("3");
  }
});

it.each(["mouse.move X=1 Y=1", "mouse.up", "mouse.wheel DELTA=1", "key.up KEY=A", "key.tap KEY=A", "key.type TEXT=a"])(
  "refuses %s in physical mode",
  (request) => {
    expect(fakeGame("", { virtual: false }).ask(`${request} WAIT=x`).MSG).toBe(
      "virtual input is off: send input.mode with MODE: virtual first",
    );
  },
);

it.each([
  ["12px", "12"],
  ["1.5", "15"],
  ["-3.0", "-30"],
  ["a$1F", "31"],
  ["abc", "0"],
])("reads the number %s as %s in the engine dialect, and refuses it in the spec's", (text, read) => {
  expect(fakeGame("", { dialect: "engine" }).ask(`window.move X=${text} Y=0`).x).toBe(read);
  expect(fakeGame().ask(`window.move X=${text} Y=0`).MSG).toBe("X should be an integer");
});

it("reads signs and hex in a strict integer", () => {
  expect(fakeGame().ask("mouse.move X=$1F Y=+0x10").position).toBe("31,16");
});

it("refuses input past the limit of the queue, and takes it again once there is room", () => {
  const game = fakeGame();
  const answers = game.batch(...Array(101).fill(`key.type TEXT=${"a".repeat(1000)} WAIT=no`));
  expect(answers[99].queued).toBe("100000");
  expect(answers[100].MSG).toBe("too many operations queued for the window: the limit is 100000");
  expect(game.ask("key.down KEY=A WAIT=no").ticket).toBe("100001");
});
