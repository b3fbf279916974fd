import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { bundledFont } from "../../render/node/bundled-font.ts";
import { readGameFont } from "../../render/node/game-font.ts";
import { scratchFolder } from "../support/bins.ts";
import { blocks, paint } from "./support.ts";

const white = { rgb: 0xffffff, alpha: 1 };
const area = (x, y, w, h) => ({ x, y, w, h });
const rect = (x, y, w, h, ink = white) => ({ kind: "rect", ...area(x, y, w, h), ...ink });
const clip = (x, y, w, h) => ({ kind: "clip", ...area(x, y, w, h) });
const text = (words, size, width) => ({ kind: "text", x: 10, y: 10, size, width, text: words, ...white });
const whole = { cell: undefined, u0: 0, v0: 0, u1: 1, v1: 1 };
const image = (more) => ({ kind: "image", source: "a.png", ...area(10, 10, 40, 40), ...whole, ...white, ...more });

describe("rect", () => {
  it("fills exactly its pixels", () => {
    expect(paint([rect(10, 20, 30, 40)]).inked()).toEqual([10, 20, 40, 60]);
  });

  it("blends by its alpha, which is held to 0..1", () => {
    const inks = [0.2, 7, -1].map((alpha, x) => rect(x, 0, 1, 1, { rgb: 0xff0000, alpha }));
    const { at } = paint(inks, { format: { background: 0x0000ff } });
    expect([at(0, 0), at(1, 0), at(2, 0)]).toEqual(["3300cc", "ff0000", "0000ff"]);
  });

  it("meets its neighbour with no seam, and keeps a hairline", () => {
    const { at } = paint([rect(0, 0, 10.5, 5), rect(10.5, 0, 10, 5), rect(0, 50, 9, 0.3)]);
    expect([at(10, 0), at(11, 0), at(0, 50), at(0, 51)]).toEqual(["ffffff", "ffffff", "ffffff", "000000"]);
  });

  it("is scaled on each axis", () => {
    expect(paint([rect(10, 10, 10, 10)], { format: { scaleX: 2, scaleY: 3 } }).inked()).toEqual([20, 30, 40, 60]);
  });

  it("draws nothing for a size that is negative or no number, and survives a huge one", () => {
    expect(paint([rect(50, 50, -10, 10), rect(0, 0, Number.NaN, 9)]).data).toEqual(paint([]).data);
    expect(paint([rect(-1e30, -1e30, 2e30, 2e30)]).inked()).toEqual([0, 0, 100, 100]);
  });
});

describe("round and ring", () => {
  it("rounds the corners, by no more than half the shorter side", () => {
    const round = (radius) => paint([{ kind: "round", ...area(0, 0, 80, 40), radius, ...white }]);
    expect([round(20).at(2, 2), round(20).at(20, 0), round(20).at(40, 20)]).toEqual(["000000", "ffffff", "ffffff"]);
    expect(round(999).data).toEqual(round(20).data);
  });

  it("draws a ring inside its rectangle, hollow unless it is too thick", () => {
    const ring = (width) => paint([{ kind: "ring", ...area(10, 10, 60, 60), radius: 12, width, ...white }]);
    const { at, inked } = ring(4);
    expect(inked()).toEqual([10, 10, 70, 70]);
    expect([at(10, 10), at(40, 13), at(40, 14)]).toEqual(["000000", "ffffff", "000000"]);
    expect(ring(40).at(40, 40)).toBe("ffffff");
    expect(ring(0).data).toEqual(paint([]).data);
  });
});

describe("clip and unclip", () => {
  const all = rect(0, 0, 100, 100);

  it("replaces the clip before it", () => {
    expect(paint([clip(0, 0, 20, 20), clip(50, 50, 10, 10), all]).inked()).toEqual([50, 50, 60, 60]);
  });

  it("hides everything when its size is negative, until unclip", () => {
    const ops = [clip(50, 50, -20, -20), all, { kind: "unclip" }, rect(1, 2, 3, 4)];
    expect(paint(ops).inked()).toEqual([1, 2, 4, 6]);
  });

  it("cuts text", () => {
    expect(
      paint([clip(0, 0, 40, 30), text("HHHH", 40, 80)])
        .inked()
        .slice(2),
    ).toEqual([40, 30]);
  });
});

describe("text", () => {
  it("stands on a baseline 0.8 of the floored size below its top", () => {
    expect(paint([text("H", 40.9, 29)]).inked()[3]).toBe(10 + 32);
  });

  it.each([30, 80])("is fitted to a width of %i", (width) => {
    const [left, , right] = paint([text("____", 20, width)]).inked();
    // An underscore overhangs its advance a little.
    expect(Math.max(Math.abs(left - 10), Math.abs(right - 10 - width))).toBeLessThanOrEqual(1);
  });

  it("keeps the shape of its glyphs when it is narrower than its width", () => {
    const [left, , right] = paint([text("l", 40, 10)]).inked();
    const [wideLeft, , wideRight] = paint([text("l", 40, 60)]).inked();
    expect(Math.abs(wideRight - wideLeft - (right - left))).toBeLessThanOrEqual(1);
    const { at, inked } = paint([text("ll", 40, 80)]);
    expect([inked()[0], inked()[2] > 80, at(20, 30), at(50, 30)]).toEqual([left, true, "000000", "000000"]);
  });

  it("draws what the bundled font lacks as ?, not from the machine's fonts", () => {
    expect(paint([text("a→日😀\t", 20, 50)]).data).toEqual(paint([text("a??? ", 20, 50)]).data);
    expect(paint([text("Ж", 20, 18)]).data).not.toEqual(paint([text("?", 20, 18)]).data);
  });

  it("draws the visible part of a very long line", () => {
    const line = (count) => ({ ...text("H".repeat(count), 10, count * 10), x: 50 - count * 5 });
    expect(paint([line(100_000)]).inked()).toEqual(paint([line(100)]).inked());
  });

  it("measures with Noto Sans's advances", () => {
    expect(bundledFont().advance(0x48)).toBeCloseTo(0.741);
    expect(bundledFont().advance(0x65e5)).toBe(bundledFont().advance(0x3f));
  });
});

describe("a game's font", () => {
  function fontFolder(metrics) {
    const folder = scratchFolder();
    writeFileSync(join(folder, "font.json"), JSON.stringify(metrics));
    const cells = [
      ["#fff", "#fff"],
      ["#0f0", "#fff"],
    ];
    writeFileSync(join(folder, "font.png"), blocks(cells, 10));
    return folder;
  }
  const metrics = { adv: [1, 1, 1], codes: [32, 65, 63], cols: 2, cell: 10, em: 20, pad_x: 0.1, base_y: 0.2 };

  it("places each glyph's cell by pad_x and base_y, tinted, skipping spaces", () => {
    const gameFont = readGameFont(fontFolder(metrics));
    const { at, inked } = paint([{ ...text("A é", 20, 60), rgb: 0xff8000 }], { gameFont });
    expect(inked()).toEqual([8, 20, 58, 30]);
    expect([at(12, 25), at(32, 25), at(52, 25)]).toEqual(["ff8000", "000000", "008000"]);
  });

  it("names the field that font.json lacks", () => {
    expect(() => readGameFont(fontFolder({ adv: [1], em: 48 }))).toThrow(/font\.json: cell: /);
  });
});

describe("image", () => {
  const sheet = blocks([["#f00", "#0f0", "#00f"]], 8);

  it("stretches a file over its rectangle", () => {
    const { at, inked } = paint([image()], { files: { "a.png": sheet } });
    expect(inked()).toEqual([10, 10, 50, 50]);
    expect([at(11, 30), at(30, 30), at(48, 30)]).toEqual(["ff0000", "00ff00", "0000ff"]);
  });

  it("draws an atlas cell with nothing of its neighbours", () => {
    const { at } = paint([image({ cell: 1, u0: 0.333, u1: 0.667 })], { files: { "a.png": sheet } });
    expect([at(10, 10), at(49, 49)]).toEqual(["00ff00", "00ff00"]);
  });

  it("multiplies a tint into opaque, translucent and clear pixels alike", () => {
    const files = { "a.png": blocks([["#808080", "#80808033", "#0000"]], 8) };
    const { at } = paint([image({ rgb: 0xff8000 })], { files, format: { background: 0x0000ff } });
    expect([at(11, 30), at(30, 30), at(48, 30)]).toEqual(["804000", "1a0dcc", "0000ff"]);
  });

  it("draws a crossed box for a missing picture, and says why once", () => {
    const said = [];
    const options = { files: { b: Buffer.from("junk") }, onMissingPicture: (...why) => said.push(why) };
    const { at, inked } = paint([image(), image(), image({ source: "b" })], options);
    expect([at(10, 30), inked()]).toEqual(["ff00ff", [10, 10, 50, 50]]);
    expect(said).toEqual([
      ["a.png", "it was not found"],
      ["b", expect.stringContaining("its format is not supported")],
    ]);
  });
});

describe("nine", () => {
  const cuts = { columns: [0, 10, 80, 90], rows: [0, 10, 50, 60] };
  const nine = { kind: "nine", source: "a.png", slice: 4, corner: 10, ...area(0, 0, 90, 60), ...cuts, ...white };
  const colours = [
    ["#110000", "#220000", "#330000"],
    ["#440000", "#550000", "#660000"],
    ["#770000", "#880000", "#990000"],
  ];

  it("puts each of nine pieces in its own column and row, up to the last pixel", () => {
    const { at } = paint([nine], { files: { "a.png": blocks(colours, 4) } });
    const sample = (xs, ys) => ys.map((y) => xs.map((x) => `#${at(x, y)}`));
    expect(sample([0, 10, 80], [0, 10, 50])).toEqual(colours);
    expect(sample([9, 79, 89], [9, 49, 59])).toEqual(colours);
  });

  it("still fills the middle when the slices meet", () => {
    expect(paint([nine], { files: { "a.png": blocks([["#fff"]], 8) } }).at(45, 30)).toBe("ffffff");
  });

  it("has a placeholder too", () => {
    expect(paint([nine]).at(0, 30)).toBe("ff00ff");
  });
});

describe("native", () => {
  it("is a framed box that shows its tag", () => {
    const native = (tag) => paint([{ kind: "native", tag, ...area(10, 10, 80, 40) }]);
    expect([native("map").at(10, 30), native("map").inked()]).toEqual(["8fa3bf", [10, 10, 90, 50]]);
    expect(native("map").data).not.toEqual(native("radar").data);
  });
});
