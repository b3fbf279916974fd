import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import { describe, expect, it } from "vitest";
import { folderWith, runCommand } from "../../support/command.ts";

/** Renders `A.xml` among the files. An argument that names one of them, or a folder of them, is given its path. */
async function render(files, ...args: string[]) {
  const folder = folderWith(files);
  const output = join(folder, "out.png");
  const paths = args.map((arg) => (existsSync(join(folder, arg)) ? join(folder, arg) : arg));
  const result = await runCommand("render", join(folder, "A.xml"), "--viewport", "200x1080", "-o", output, ...paths);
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

  it("prints a template's mistakes, and still writes the picture", async () => {
    const { status, stderr, widthAt } = await render({ ...LABEL, "A.xml": "<div>\n<p>{lost}{f()}Go</p><Gone/></div>" });
    expect([status, widthAt(1)]).toEqual([0, 16]);
    expect(stderr).toMatch(/there is no Gone\.xml.*\n.*A\.xml:2:4: no lost here.*\nA: nothing answers f\(\)/);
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
