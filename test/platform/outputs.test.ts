import { linkSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { checkOutput, PNG_OUTPUT } from "../../platform/outputs.ts";
import { scratchFolder } from "../support/bins.ts";

const PNG = Buffer.from("89504e470d0a1a0a", "hex");

function fileWith(content: string | Buffer) {
  const path = join(scratchFolder(), "a.png");
  writeFileSync(path, content);
  return path;
}

describe("an output", () => {
  it("may be a new file, an empty one, a device or an earlier output", () => {
    for (const path of [join(scratchFolder(), "new/b.png"), fileWith(""), "/dev/null", fileWith(PNG)]) {
      expect(() => checkOutput(path, PNG_OUTPUT, ["missing.xml", fileWith(PNG)])).not.toThrow();
    }
  });

  it("may not be a file of another kind, or a folder", () => {
    expect(() => checkOutput(fileWith("<p/>"), PNG_OUTPUT)).toThrow("it exists and is not a PNG picture");
    expect(() => checkOutput(scratchFolder(), PNG_OUTPUT)).toThrow("it is a folder");
  });

  it.each([symlinkSync, linkSync])("may not be an input under another name", (link) => {
    const input = fileWith(PNG);
    link(input, `${input}.link`);
    expect(() => checkOutput(`${input}.link`, PNG_OUTPUT, [input])).toThrow(`also uses it, as ${input}`);
  });

  it("may not be another output that is yet to be written", () => {
    expect(() => checkOutput("./no-such.png", PNG_OUTPUT, ["no-such.png"])).toThrow("also uses it");
  });
});
