import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import { describe, expect, it } from "vitest";
import { render as renderInProcess } from "../../../kit/pictures/render.ts";
import { blocks, decode } from "../../render/support.ts";
import { folderWith, runCommand } from "../../support/command.ts";

/** Renders `A.xml` among the files. An argument that names one of them, or a folder of them, is given its path. */
async function render(files, ...args: string[]) {
  const folder = folderWith(files);
  const output = join(folder, "out.png");
  const paths = args.map((arg) => (existsSync(join(folder, arg)) ? join(folder, arg) : arg));
  const flags = ["--dialect", "engine", "--viewport", "200x1080", "-o", output];
  const result = await runCommand("render", join(folder, "A.xml"), ...flags, ...paths);
  const context = createCanvas(200, 1080).getContext("2d");
  if (existsSync(output)) context.drawImage(await loadImage(readFileSync(output)), 0, 0);
  const colorAt = (x: number, y: number) => Buffer.from(context.getImageData(x, y, 1, 1).data).toString("hex", 0, 3);
  /** How far the colour at the left edge of a row reaches. */
  const widthAt = (y: number) =>
    Array.from({ length: 200 }, (_, x) => colorAt(x, y)).findIndex((color) => color !== colorAt(0, y));
  return { ...result, colorAt, widthAt };
}

function redPicture(width: number, height: number) {
  const canvas = createCanvas(width, height);
  Object.assign(canvas.getContext("2d"), { fillStyle: "#ff0000" }).fillRect(0, 0, width, height);
  return canvas.encodeSync("png");
}

const LABEL = { "A.xml": "<p>Go</p>", "A.lss": "p { background: #0000ff; padding: 4 0 }" };
const german = (text: string) => `msgid "Go"\nmsgstr "${text}"\n`;

describe("render", () => {
  it.each([
    ["<p>{t('menu.go')}</p>", 1, /^the key menu.go has no translation; name a .po with --locale$/],
    ['<div><img hidden src="gone.png"/></div>', 1, /A.xml:1:\d+: cannot draw gone.png: it was not found$/],
    ['<img w="9" h="9"/>', 1, /an <img> has no src$/],
    ["<div><buton/></div>", 1, /<buton>: there is no such element.*did you mean button\?$/],
    ["<p>{1 +}</p>", 1, /expected a name/],
    ["<p>鼓</p>", 0, /drew \? for 鼓, which the font lacks/],
  ])("says once what is wrong with %s", async (xml, status, message) => {
    const result = await render({ "A.xml": xml }, "--dialect", "latest");
    expect([result.status, ...result.stderr.trimEnd().split("\n")]).toEqual([status, expect.stringMatching(message)]);
  });

  it("lays a component out as the real engine does, with its siblings, imports, model and calls", async () => {
    const { status, stderr, colorAt, widthAt } = await render(
      {
        "A.xml": '<div><Bar w="{n}"/><Far w="{size()}"/></div>',
        "A.lss": '@import "kit/theme.lss";',
        "kit/theme.lss": ":root { --ink: #00ff00 }",
        "Bar.xml": '<div w="{w}" h="10" bg="var(--ink)"/>',
        "more/Far.xml": '<div w="{w}" h="10" bg="#0000ff"/>',
        "model.json": '\uFEFF{\r\n  "n": 30\r\n}\r\n',
        "calls.json": '{"size": 50}',
      },
      ...["--model", "model.json", "--calls", "calls.json", "--components", "more"],
    );
    expect([status, stderr]).toEqual([0, ""]);
    expect([colorAt(0, 5), widthAt(5), colorAt(0, 15), widthAt(15), colorAt(0, 25)]).toEqual([
      "00ff00",
      30,
      "0000ff",
      50,
      "000000",
    ]);
  });

  it("finds a font.json and a .po beside the template, unless flags say otherwise", async () => {
    expect((await render(LABEL)).widthAt(1)).toBe(16);
    expect((await render({ ...LABEL, "font.json": '{"adv": [1]}' })).widthAt(1)).toBe(32);
    expect((await render({ ...LABEL, "de.po": german("Los!") })).widthAt(1)).toBe(32);
    expect((await render({ ...LABEL, "de.po": german("Los!") }, "--locale", "en")).widthAt(1)).toBe(16);
    const several = await render({ ...LABEL, "de.po": german("Los!"), "at.po": german("Gemma") });
    expect([several.widthAt(1), several.stderr]).toEqual([16, expect.stringContaining("with --locale")]);
  });

  it("fits a picture by the size of its file", async () => {
    const { colorAt } = await render({
      "A.xml": '<img src="wide.png" w="100" h="100" object-fit="contain"/>',
      "wide.png": redPicture(20, 10),
    });
    expect([colorAt(50, 10), colorAt(50, 50)]).toEqual(["000000", "ff0000"]);
  });

  it("sends further requests before the frame, natives first", async () => {
    const files = {
      "A.xml": "<row><gauge/><Bar/></row>",
      "Bar.xml": '<div w="{w}" h="9" bg="red"/>',
      "more.txt": '# a story\nmodel Bar {"w": 5}\r\nnative gauge 40 9\n',
    };
    const { stderr, colorAt } = await render(files, "--requests", "more.txt");
    expect([stderr, colorAt(42, 4), colorAt(46, 4)]).toEqual(["", "ff0000", "000000"]);
  });

  it("fails on a template's mistakes, and still writes the picture", async () => {
    const { status, stderr, widthAt } = await render({ ...LABEL, "A.xml": "<div>\n<p>{lost}{f()}Go</p><Gone/></div>" });
    expect([status, widthAt(1)]).toEqual([1, 16]);
    expect(stderr).toMatch(/A\.xml:2:4: no lost here.*\n.*there is no Gone\.xml.*\nA: nothing answers f\(\)/);
  });

  it.each([
    ['<p clas="a">x</p>', "did you mean class?"],
    ['<if test="{false}"><p position="absolut"/></if>', "counts as static"],
    ['<img src="gone.png"/>', 'drew a placeholder for "gone.png"'],
  ])("fails on %s", async (xml, mistake) => {
    expect(await render({ "A.xml": xml })).toMatchObject({ status: 1, stderr: expect.stringContaining(mistake) });
  });

  it("takes a time for animations, and a scale", async () => {
    const lss = "@keyframes grow { from { width: 0 } to { width: 80 } } div { height: 9; bg: red; animation: grow 2s }";
    const files = { "A.xml": "<div/>", "A.lss": lss };
    expect((await render(files, "--time", "0.5")).widthAt(1)).toBe(20);
    expect((await render(files, "--time", "9", "--scale", "2")).widthAt(1)).toBe(160);
    expect(await render(files, "--time", "soon")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--time"),
    });
  });

  it("measures with the font that it draws, which has ? for what ludic's default font lacks", async () => {
    const inked = async (text) => {
      const file = join(folderWith({ "A.xml": "<p>{text}</p>" }), "A.xml");
      const { png } = await renderInProcess(file, { model: { text }, viewport: { width: 200, height: 30 }, scale: 1 });
      return decode(png);
    };
    expect((await inked("W".repeat(10))).inked()[2]).toBeGreaterThan(145);
    expect((await inked("aẞ")).data).toEqual((await inked("a?")).data);
  });

  it.each(["A.xml", "A.lss", "a.png", "sheet.png", "font.png", "notes.txt"])("does not write over %s", async (name) => {
    const png = blocks([["#f00"]]);
    const font = { "font.json": '{"adv": [1], "cell": 1, "em": 1}', "font.png": png };
    const folder = folderWith({
      "A.xml": '<img src="A.PNG"/>',
      "A.lss": "p {}",
      "a.png": png,
      "sheet.png": png,
      "notes.txt": "x",
      ...font,
    });
    const before = readFileSync(join(folder, name));
    const flags = ["--atlas", `icons=${join(folder, "sheet.png")}`, "--viewport", "9x9", "-o", join(folder, name)];
    expect((await runCommand("render", join(folder, "A.xml"), ...flags)).status).toBe(2);
    expect(readFileSync(join(folder, name))).toEqual(before);
  });

  it.each([
    ['{"n": 1,}', "model.json: model: malformed JSON"],
    ['{"n": 1} {"n": 2}', "model.json: there is more after its JSON value"],
    ["[1]", "must be a JSON object"],
    ["", "must be a JSON object"],
  ])("refuses the model %j", async (model, why) => {
    expect(await render({ ...LABEL, "model.json": model }, "--model", "model.json")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(why),
    });
  });
});

describe("render of a fake game", () => {
  const scenes = [{ name: "Menu", model: { ink: "#ff0000" } }, { name: "Help" }];
  const APP = {
    "app.json": JSON.stringify({
      windows: [
        { width: 40, height: 30, scenes },
        { width: 8, height: 8, open: false, scenes: [{ name: "Map" }] },
      ],
      script: "g.mjs",
    }),
    "g.mjs":
      'export default (game) => game.scene("Menu").handle({ onFrame: () => game.now > 900 && game.scene("Menu").set({ ink: "#ffffff" }) });',
    "Menu.xml": '<div background="{ink}"/>',
    "Help.xml": '<div background="#0000ff"/>',
    "Map.xml": '<div background="#00ff00"/>',
  };

  it.each([
    ["", {}, [40, 30, "ff0000"]],
    ["", { scene: "help" }, [40, 30, "0000ff"]],
    ["Help.xml", {}, [40, 30, "0000ff"]],
    ["app.json", { scene: "Map" }, [8, 8, "00ff00"]],
    ["", { model: { ink: "#123456" }, scale: 2 }, [80, 60, "123456"]],
    ["", { time: 1, viewport: { width: 50, height: 20 } }, [50, 20, "ffffff"]],
  ])("paints %j with %j", async (path, options, expected) => {
    const { png, mistakes } = await renderInProcess(join(folderWith(APP), path), options);
    const { width, height, at } = decode(png);
    expect([mistakes, width, height, at(width - 1, height - 1)]).toEqual([[], ...expected]);
  });

  it("names each mistake once", async () => {
    const { mistakes } = await renderInProcess(
      folderWith({ ...APP, "Menu.xml": '<div style="colr: red">{lost}<img src="a.png"/></div>' }),
    );
    expect(mistakes).toEqual(
      ["colr", "cannot draw a.png", "no lost here"].map((text) => expect.stringContaining(text)),
    );
  });

  it.each([
    [{ scene: "Hlep" }, "has no scene Hlep; did you mean Help?"],
    [{ locale: "de.po" }, "--locale is for a ludic component"],
  ])("refuses %j", async (options, message) => {
    await expect(renderInProcess(folderWith(APP), options)).rejects.toThrow(message);
  });
});
