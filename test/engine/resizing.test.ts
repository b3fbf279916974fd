import { describe, expect, it } from "vitest";
import { at, fakeGame } from "../support/engine.ts";

const window = { width: 800, height: 600 };
const drag = (game, ...points) =>
  game.ask(...points.map(([x, y], index) => `mouse.${index === 0 ? "down" : "move"} X=${x} Y=${y}`), "mouse.up");
const rects = (game, ...names) => names.map((name) => game.element(name).globalRect);

describe("an edge", () => {
  it.each([
    [at(100, 100, 200, 150), [297, 150], [347, 170], "100,100,350,250"],
    [at(100, 100, 200, 150), [293, 150], [347, 170], "100,100,300,250"],
    [at(100, 100, 200, 150), [101, 150], [50, 150], "100,100,300,250"],
    [at(100, 100, 200, 150), [150, 245], [170, 295], "100,100,300,300"],
    [`${at(700, 100, 200, 150)} pivot="0.5,0"`, [601, 150], [551, 150], "550,100,800,250"],
    [at(300, 100, 200, 150), [499, 150], [550, 150], "300,100,500,250"],
    [`${at(100, 100, 200, 150)} resize-max="220,0"`, [297, 150], [400, 150], "100,100,320,250"],
    [`${at(100, 100, 200, 150)} resize-min="80,0"`, [297, 150], [0, 150], "100,100,180,250"],
    [`${at(100, 100, 200, 150)} disabled`, [297, 150], [347, 170], "100,100,300,250"],
  ])("of %s, dragged from %j to %j", (attributes, from, to, rect) => {
    const game = fakeGame(`<div id="P" resize-zone="6" ${attributes}/>`, { window });
    drag(game, from, to);
    expect(rects(game, "P")).toEqual([rect]);
  });

  it("keeps the mouse from everything else, and moves anchored children", () => {
    const game = fakeGame(
      `<div id="P" tabindex="0" resize-zone="6" ${at(100, 100, 200, 150)}><div id="C" ${at(170, 0, 10, 10)} anchors="1,0,1,0"/></div>`,
      { window },
    );
    const heard = [];
    game.script.scene("Menu").handle({ onMouseBtn: (event) => heard.push(event) });
    expect(game.ask("mouse.down X=297 Y=150", "mouse.click BUTTON=right X=347 Y=400").under).toBe("P");
    expect([game.ask("mouse.up").focus, heard, game.signals()]).toEqual([
      "(none)",
      [],
      ["UI/P/Resize", "UI/P/Resize 1"],
    ]);
    expect(rects(game, "C")).toEqual(["320,100,330,110"]);
  });

  it("leaves an element in flow, and ends without a signal at a reset", () => {
    const game = fakeGame(
      '<row width="800" scale="2"><div id="A" width="100" height="50" resize-zone="3"/><div id="B" width="fill" height="50"/></row>',
      { window },
    );
    game.ask("mouse.down X=195 Y=9", "mouse.move X=235 Y=9", "input.reset");
    expect([rects(game, "A", "B"), game.signals()]).toEqual([["0,0,240,100", "240,0,800,100"], ["UI/A/Resize"]]);
  });
});

describe("a splitter", () => {
  it.each([
    ["row", [103, 50], [153, 90], ["0,0,150,100", "150,0,156,300", "156,0,300,100"]],
    ["div", [50, 103], [90, 0], ["0,0,100,40", "0,40,300,46", "0,46,100,300"]],
  ])("in a %s resizes the visible sibling before it", (tag, from, to, expected) => {
    const sized = 'width="100" height="100"';
    const game = fakeGame(
      `<${tag} width="300" height="300"><div id="A" ${sized} resize-min="40,40"/><p hidden/><splitter id="S" resizes/><div id="B" ${sized} grow="1"/></${tag}>`,
    );
    drag(game, from, to);
    expect(rects(game, "A", "S", "B")).toEqual(expected);
    expect(game.signals()).toEqual(["UI/S/MouseDown 1", "UI/A/Resize", "UI/S/MouseUp 1", "UI/A/Resize 1"]);
  });
});

describe("a TUIWindow", () => {
  const frame = `<window id="W" resizable ${at(100, 100, 200, 150)}/>`;

  it("counts each move of an edge from the last one", () => {
    const game = fakeGame(frame, { window });
    drag(game, [298, 170], [50, 170], [298, 170]);
    expect(game.element("W").size).toBe("280,150");
  });

  it.each([
    ["engine", "210,150"],
    ["latest", "210,160"],
  ])("has longer corners in latest (%s)", (dialect, size) => {
    const game = fakeGame(frame, { window, dialect });
    drag(game, [298, 235], [308, 245]);
    expect(game.element("W").size).toBe(size);
  });

  it.each([
    ["engine", "200,150"],
    ["latest", "205,150"],
  ])("has a frame that scales in latest (%s)", (dialect, size) => {
    const game = fakeGame(`<div scale="2" width="800" height="600">${frame}</div>`, { window, dialect });
    drag(game, [592, 350], [602, 350]);
    expect(game.element("W").size).toBe(size);
  });
});

describe("anchors", () => {
  const NESTED = `<div id="P" ${at(0, 0, 400, 300)} anchors="0,0,1,1" padding="10">
    <div id="Corner" ${at(380, 280, 20, 20)} anchors="1,1,1,1"/></div>
    <div id="Mid" position="absolute" left="50%" top="{top}" width="100" height="40" pivot="0.5,0" anchors="0.5,0.5,0.5,0.5"/>
    <div id="Flow" width="700" height="10" anchors="0,0,1,0"/>`;
  const expected = ["0,0,700,400", "680,380,700,400", "500,60,600,100", "0,0,1000,10"];

  it("move an element from where it is at the size in app.json, and it still follows its template", () => {
    const game = fakeGame(NESTED, { window, model: { top: 0 } });
    game.ask("window.resize W=300 H=200");
    expect(game.element("P").size).toBe("0,0");
    game.ask("window.resize W=1100 H=700", "cmd TEXT=top=10");
    expect(rects(game, "P", "Corner", "Mid", "Flow")).toEqual(expected);
  });

  it("do the same for an element that is first built after a resize", () => {
    const game = fakeGame(`<div width="fill" height="fill"><if test="{top > 0}">${NESTED}</if></div>`, {
      window,
      model: { top: 0 },
    });
    game.ask("window.resize W=1100 H=700", "cmd TEXT=top=10");
    expect(rects(game, "P", "Corner", "Mid", "Flow")).toEqual(expected);
  });

  it("do not follow a size that cmd stores", () => {
    const game = fakeGame(NESTED, { window, model: { top: 0 } });
    game.ask("cmd TEXT=P.width=500");
    expect(rects(game, "Corner")).toEqual(["380,280,400,300"]);
  });
});

it.each([
  [440, "136.7,9", "293.3,9"],
  [610, "193.3,9", "406.7,9"],
  [15, "0,9", "5,9"],
])("shares the room of a flexible row %i wide by its weights", (width, ...sizes) => {
  const game = fakeGame(
    `<row width="${width}" gap="10"><div id="A" width="190" height="9" grow="1"/><div id="B" width="400" height="9" grow="2"/></row>`,
  );
  expect([game.element("A").size, game.element("B").size]).toEqual(sizes);
});

it("reports no negative size", () => {
  const game = fakeGame('<div id="A" position="absolute" left="400" right="400" top="0" height="9" padding="8"/>');
  expect(game.element("A")).toMatchObject({ size: "0,9", clientSize: "0,0" });
});
