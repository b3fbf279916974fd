import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { blocks, decode } from "../../render/support.ts";
import { scratchFolder, understudy } from "../../support/bins.ts";
import { runCommand } from "../../support/command.ts";

async function paintFile(text, flags = [], folder = scratchFolder()) {
  const [input, output] = [join(folder, "frame.txt"), join(folder, "out", "frame.png")];
  writeFileSync(input, text);
  const result = await runCommand("paint", input, "-o", output, "--viewport", "100x80", ...flags);
  return { ...result, picture: existsSync(output) ? decode(readFileSync(output)) : undefined };
}

const SESSION = `ok ui-preview 1 "" ""
frame 0
rect 0 0 99 9 #ffffff 1
end
ok
frame 1
sparkle 1 2 3
rect 10 20 30 40 #ff0000 1
end
emit "press"
ok
`;

it("paints the last frame of a session, naming the lines that it does not know", async () => {
  const { picture, status, stderr } = await paintFile(SESSION, ["--background", "#012"]);
  expect([status, stderr, picture.width, picture.height]).toEqual([
    0,
    expect.stringMatching(/^understudy: left out the \w+ lines/),
    100,
    80,
  ]);
  expect([picture.inked(), picture.at(0, 0)]).toEqual([[10, 20, 40, 60], "001122"]);
});

it("paints the same from a file with a BOM and CRLF", async () => {
  const { picture } = await paintFile(`\uFEFF${SESSION.replaceAll("\n", "\r\n")}`);
  expect(picture.inked()).toEqual([10, 20, 40, 60]);
});

it("reads stdin, at 1920x1080 by default", () => {
  const cwd = scratchFolder();
  expect(understudy(["paint", "-o", "a.png"], { cwd, input: "rect 0 0 5 5 #00ff00 1" }).status).toBe(0);
  const { width, height, at } = decode(readFileSync(join(cwd, "a.png")));
  expect([width, height, at(4, 4)]).toEqual([1920, 1080, "00ff00"]);
});

it("finds pictures beside the frame and sheets by flag, and names what is missing", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "sheet.png"), blocks([["#f00", "#00f"]], 4));
  const lines = [
    'image path "/sheet.png" 0 0 10 10 0 0 1 1 #ffffff 1',
    'image atlas "icons" 1 10 0 10 10 0.5 0 1 1 #ffffff 1',
    'image atlas "sheet" 0 20 0 10 10 0 0 0.5 1 #ffffff 1',
    'nine "gone.png" 4 30 0 10 10 4 30 34 36 40 0 4 6 10 #ffffff 1',
  ];
  const flags = ["--atlas", `icons=${join(folder, "sheet.png")}`];
  const { picture, stderr, status } = await paintFile(lines.join("\n"), flags, folder);
  expect([0, 10, 29, 30].map((x) => picture.at(x, 5))).toEqual(["ff0000", "0000ff", "ff0000", "ff00ff"]);
  expect([status, stderr]).toEqual([0, 'understudy: drew a placeholder for "gone.png": it was not found\n']);
});

it.each([
  ["frame 0\nrect 1 2 wide 4 #ffffff 1\nend", [], "frame.txt:2: word 4 should be a number"],
  ["frame 0\nrect 1 2 3 4 #ffffff 1\n", [], 'frame.txt:1: this frame has no "end" line'],
  ['fail "frame: show a class first"', [], 'the host said: fail "frame: show a class first"'],
  [SESSION, ["--viewport", "16385x1"], "sides from 1 to 16384"],
  [SESSION, ["--background", "red"], "Write it as 203040"],
  [SESSION, ["--atlas", "icons"], "Write it as icons="],
  [SESSION, ["--pictures", "nowhere"], "there is no such folder"],
  [SESSION, ["--font", "nowhere"], "font.json: no such file"],
])("refuses bad input %#", async (text, flags, message) => {
  const { status, stderr, picture } = await paintFile(text, flags);
  expect([status, picture]).toEqual([2, undefined]);
  expect(stderr).toContain(message);
});

it("names the characters that it drew as a question mark", async () => {
  const { status, stderr } = await paintFile('text 0 0 16 40 #ffffff 1 "é鼓"\n');
  expect([status, stderr]).toEqual([0, expect.stringContaining("drew ? for 鼓, which the font lacks")]);
});
