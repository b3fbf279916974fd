import { describe, expect, it } from "vitest";
import { decode } from "../render/support.ts";
import { answersIn, at, batchText, fakeGame } from "../support/engine.ts";

const size = (width, height) => ({ width, height });
const LETTERBOXED = { window: { ...size(1280, 1000), canvas: size(640, 480), fit: "keepAspect" } };
const RED = `<div id="Red" ${at(10, 10, 100, 50)} background="#ff0000"/>`;

describe("windows", () => {
  it("describes the main window", () => {
    expect(fakeGame("", LETTERBOXED).ask("windows").body).toBe(
      "WINDOW: 0\n  name: Main\n  clientWidth: 1280\n  clientHeight: 1000\n  canvasWidth: 640\n  canvasHeight: 480\n" +
        "  screenDPI: 96\n  screenScale: 1\n  displayRect: 0,20,1280,980",
    );
  });

  it.each([
    [{ ...size(1000, 600), canvas: size(640, 480) }, "100,0,900,600 640x480 1"],
    [{ ...size(804, 600), canvas: size(640, 480) }, "0,0,804,600 640x480 1"],
    [{ ...size(800, 600), canvas: size(100, 100), fit: "fill", allowDistortion: true }, "0,0,800,600 100x100 1"],
    [{ ...size(301, 300), render: size(320, 200), fit: "center" }, "-9,50,311,250 320x200 1"],
    [{ ...size(1000, 700), render: size(320, 200), fit: "integerScale" }, "20,50,980,650 960x600 1"],
    [{ ...size(800, 600), canvas: { width: 400 }, dpi: 192 }, "0,0,800,600 400x300 1"],
    [{ ...size(800, 600), canvas: { height: 150 } }, "0,0,800,600 200x150 1"],
    [{ ...size(800, 600), canvasDpi: 96, dpi: 192 }, "0,0,800,600 400x300 1"],
    [{ ...size(800, 600), dpi: 110 }, "0,0,800,600 800x600 1.2"],
    [{ ...size(800, 600), dpi: 221 }, "0,0,800,600 800x600 2.5"],
  ])("resolves %j", (window, expected) => {
    const { displayRect, canvasWidth, canvasHeight, screenScale } = fakeGame("", { window }).ask("windows");
    expect(`${displayRect} ${canvasWidth}x${canvasHeight} ${screenScale}`).toBe(expected);
  });

  it.each([
    ["spec", "x: -5\ny: 7\nwindowWidth: 800\nwindowHeight: 700\nrenderWidth: 640\nrenderHeight: 480"],
    ["engine", "x: -5\ny: 7\nclientWidth: 800\nclientHeight: 700\ncanvasWidth: 640\ncanvasHeight: 480"],
  ])("moves and resizes in the %s dialect", (dialect, body) => {
    const game = fakeGame("", { ...LETTERBOXED, dialect });
    expect(game.ask("window.move X=-5 Y=7 WINDOW=MainWnd", "window.resize W=800 H=700").body).toBe(body);
    expect(game.ask("window.move X=0 Y=0 W=9 H=9", "window.resize W=800 H=700 X=-5 Y=7").body).toBe(body);
  });
});

describe("the two spaces", () => {
  it("maps the pointer, with ties to even", () => {
    const game = fakeGame("", LETTERBOXED);
    const move = (x, y) => game.ask(`mouse.move X=${x} Y=${y} SPACE=Client`);
    expect([move(201, 121).position, move(201, 10).position]).toEqual(["100,50", "outside"]);
    expect(move(1279, 500)).toMatchObject({ position: "640,240", under: "(none)" });
    game.ask("mouse.down");
    expect(move(201, 10).position).toBe("100,0");
  });

  it("saves a region, or the whole picture without its bars", () => {
    const game = fakeGame(RED, LETTERBOXED);
    expect(game.ask("screenshot FILE=a.jpg X=10 Y=10 W=100 H=50").body).toBe(
      "file: a.jpg\nwidth: 200\nheight: 100\nspace: canvas\npixelRect: 20,40,200,100",
    );
    expect(decode(game.disk.get("a.jpg"))).toMatchObject(size(200, 100));
    expect(game.ask("screenshot SPACE=client")).toMatchObject({ file: "screenshot.png", pixelRect: "0,20,1280,960" });
    expect(game.ask("screenshot SPACE=client Y=0").MSG).toBe(
      "region 0,0,1280,980 is outside the picture 0,20,1280,960",
    );
  });

  it("refuses a region too small to have a pixel", () => {
    const game = fakeGame("", { window: { ...size(64, 48), canvas: size(640, 480) } });
    expect(game.ask("screenshot W=1 H=1").MSG).toBe("region maps to an empty pixel rect");
  });

  it("reads a pixel in either space", () => {
    const game = fakeGame(RED, LETTERBOXED);
    expect(game.ask("pixel X=10 Y=10").body).toBe("x: 10\ny: 10\nspace: canvas\npixel: 20,40\ncolor: FFFF0000");
    expect(game.ask("pixel X=19 Y=40 SPACE=client").color).toBe("FF000000");
    expect(game.ask("pixel X=19 Y=19 SPACE=client").MSG).toBe("point is outside the picture");
  });
});

describe("readback", () => {
  it.each(["spec", "engine"])("waits for the first frame at a new size, and holds nothing back (%s)", (dialect) => {
    const game = fakeGame("", { dialect });
    expect(game.batch("window.resize W=300 H=200", "screenshot", "ui.element NAME=Menu")).toMatchObject([
      { ID: "1" },
      { ID: "3", globalRect: "0,0,300,200" },
      { ID: "2", pixelRect: "0,0,300,200" },
    ]);
    expect(game.batch("window.move X=1 Y=1 W=300 H=200", "pixel", "fps").map(({ ID }) => ID)).toEqual(["1", "2", "3"]);
  });

  it("shows an inspector the picture, and a version that moves only with it", () => {
    const { engine } = fakeGame(RED, LETTERBOXED);
    const [window] = engine.windows;
    const [picture, { version }] = [window.picture(), window];
    engine.advance(1000);
    expect([window.picture() === picture, window.version, picture.scaleX]).toEqual([true, version, 2]);
    window.resize(size(320, 240));
    expect([window.picture().width, window.surface.client, window.version > version]).toEqual([
      320,
      size(320, 240),
      true,
    ]);
    expect(window.widgets()[0].children[0].fields()).toContain("globalRect: 10,10,110,60");
  });

  it("sees a change only once a frame has shown it", () => {
    const game = fakeGame(RED);
    expect(game.ask("cmd TEXT=Red.visible=false", "pixel X=20 Y=20").color).toBe("FFFF0000");
    expect(game.ask("pixel X=20 Y=20").color).toBe("FF000000");
  });
});

describe("fps", () => {
  it("lists the latest frame times, clamping N", () => {
    const game = fakeGame();
    game.engine.step(600);
    expect(game.ask("fps N=2").body).toBe(
      "fps: 60\nsmoothFPS: 60\nframeNum: 601\nframeTimeMs: 16.67\nhistoryCount: 2\nFRAME_MS: 16.67\nFRAME_MS: 16.67",
    );
    expect(game.batch("fps N=999", "fps N=-1 METRICS=on").map((each) => each.historyCount)).toEqual(["512", undefined]);
  });

  it.each([
    ["spec", 3, "0.00"],
    ["engine", 7, "0"],
  ])("waits for N frames of metrics in the %s dialect", (dialect, frameNum, zero) => {
    const block = (frame) =>
      `Frame: ${frame}\n  MSG: ${zero}\n  ONFRAME: ${zero}\n  RENDER: ${zero}\n  PRESENT: ${zero}\n` +
      "  SLEEP: 16.67\n  Total: 16.67\n";
    expect(fakeGame("", { dialect }).ask("fps METRICS=yes N=2").body).toBe(
      `fps: 60\nsmoothFPS: 60\nframeNum: ${frameNum}\nframeTimeMs: 16.67\nmsgMs: ${zero}\nonFrameMs: ${zero}\n` +
        `renderMs: ${zero}\npresentMs: ${zero}\nsleepMs: 16.67\nhistoryCount: 2\n${block(frameNum - 1)}\n${block(frameNum)}`,
    );
    expect(fakeGame("", { dialect }).ask("fps METRICS=1").historyCount).toBe("50");
  });

  it("leaves the fastest and slowest frames out of the rate", () => {
    const game = fakeGame();
    const frame = () => game.engine.frame({ elapsedMs: game.engine.frameNum % 20 === 0 ? 90 : 20 });
    while (game.engine.frameNum < 200) frame();
    game.mailbox.put(batchText("fps"));
    while (!game.mailbox.hasUnreadAnswer()) frame();
    expect(answersIn(game.mailbox.take())[0]).toMatchObject({ fps: "50", smoothFPS: "50" });
  });
});

it("shows a small render size as blocks of pixels, alike in pixel and screenshot", () => {
  const window = { width: 640, height: 480, render: { width: 80, height: 60 }, fit: "integerScale" };
  const game = fakeGame(`<div position="absolute" left="3" width="27" height="50" background="#ff0000"/>`, { window });
  const colors = [0, 31, 32].map((x) => game.ask(`pixel X=${x} Y=4`).color);
  expect(colors).toEqual(["FFFF0000", "FFFF0000", "FF000000"]);
  game.ask("screenshot X=30 Y=4 W=3 H=1");
  expect([...decode(game.disk.get("screenshot.png")).data]).toEqual([255, 0, 0, 255, 255, 0, 0, 255, 0, 0, 0, 255]);
});
