import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readKnownFailures } from "../../conformance/suite/known-failures.ts";
import { transcriptFormat } from "../../conformance/suite/preview/transcript.ts";
import { robotScriptFormat } from "../../conformance/suite/robot/read-script.ts";
import { textOf } from "../../conformance/suite/robot/script.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { runs } from "../support/runs.ts";

const transcript = (text) => transcriptFormat.read(text, "a.txt");
const robotScript = (text) => robotScriptFormat.read(text, "a.txt");

describe("a transcript", () => {
  it("needs no header, and then holds in both dialects", () => {
    const { header, script } = transcript("> hello\n<= ok\n>\n>  two spaces \n");
    expect(header).toEqual({ title: "", sections: [], dialects: ["spec", "engine", "latest"] });
    expect(script.exchanges.map(({ request }) => request)).toEqual(["hello", "", " two spaces "]);
  });

  it("keeps its header in comments, and takes other comments for what they are", () => {
    const text = "# Title\n#@ sections: 2 Words, 5.3 Text\n#@ Dialects: Engine\n#@ origin: source\n# @media x\n> a";
    expect(transcript(text).header).toEqual({
      title: "Title",
      sections: ["2 Words", "5.3 Text"],
      dialects: ["engine"],
      origin: "source",
    });
  });

  it.each([
    ["> a\n\nhello", 'a.txt:3: found "hello"; expected one of ">", "<", "<:", "<!", "<="'],
    [">hello", 'a.txt:1: found ">hello"'],
    ["< early\n> a", "a.txt:1: an expectation comes before the first"],
    ["#@ dialects: real\n> a", 'a.txt:1: found "real"; expected one of "spec", "engine"'],
    ["#@ constructor: x\n> a", 'a.txt:1: found "constructor"'],
    ["#@ beside:\n> a", "a.txt:1: name a file"],
    ["# only a comment", "a.txt:1: this case has no"],
  ])("names the line at fault in %j", (text, message) => {
    expect(() => transcript(text)).toThrow(message);
  });
});

describe("a robot case", () => {
  it("numbers its requests, and fills in captured values", () => {
    const { steps } = robotScript('> a\n< w: {w:int}\n> b X={w / 2 + 1} T="two {{words}" E=\n+ c Y={3 - w * 2}').script;
    expect(textOf(steps[1], new Map([["w", "7"]]))).toBe(
      "ID: 2\nCMD: b\nX: 4\nT: two {words}\nE: \n---\nID: 3\nCMD: c\nY: -11\n===\n",
    );
  });

  it("sends a verbatim file as it is saved", () => {
    const { steps } = robotScript("| ID: {x}\n|\n| ===\n#@ saved with: crlf\n#@ saved with: bom\n@ {x}").script;
    expect(textOf(steps[0], new Map())).toBe("\ufeffID: {x}\r\n\r\n===\r\n");
  });

  it.each([
    ["+ fps", 'a.txt:1: this belongs after a "> request"'],
    ["> fps\n@ 1", 'a.txt:2: this belongs after the "|" lines'],
    ["| ===\n< x", "a.txt:2: a check belongs after"],
    [">", "a.txt:1: expected a command"],
    ["> fps N 5", 'a.txt:1: cannot read "N 5"'],
    ["> fps N={n}", 'a.txt:1: nothing above captures "n"'],
    ["> a\n< {n:int}\n+ b N={n}", 'a.txt:3: nothing above captures "n"'],
    ["> fps N={int}", "a.txt:1: only a captured value"],
    ["> a\n< {n:number}", 'a.txt:2: found "number"'],
    ["> a\n< {int:int}", 'a.txt:2: "int" cannot name'],
    ["> a\n< {n", 'a.txt:2: "{n" is not closed'],
    ["> a\n<? 1 + > 2", 'a.txt:2: cannot read "1 + "'],
    ["> a\n<? 1", "a.txt:2: expected two values"],
    ["> a\n<= FINE", 'a.txt:2: expected "OK"'],
    ["> a\n<~ (", "a.txt:2: Invalid regular expression"],
    ["> a\n<png a.png", "a.txt:2: expected FILE WIDTHxHEIGHT"],
    ["> a\n+ b\n#@ order: 1 1", "a.txt:3: expected each of the numbers 1 to 2 once"],
    ["> a\nquiet 2 s", 'a.txt:2: found "2 s"'],
    ["> a\ngone ../x", 'a.txt:2: found "../x"'],
    ["> a\n| x\n#@ left behind: robot_in.txt 1 ms", "a.txt:3: files that are left behind come before"],
    ["quiet 1 ms", "a.txt:1: this case has no"],
  ])("names the line at fault in %j", (text, message) => {
    expect(() => robotScript(text)).toThrow(message);
  });
});

describe("any text", () => {
  const start = fc.constantFrom(..."> + | @ < <: <! <= <? <~ <png gone quiet # #@".split(" "), "#@ order:", "> a");
  const piece = fc.constantFrom(...'{ } {{ {int} {n:int} {n} = " A=1 OK 1 ms * : __proto__'.split(" "), " ");
  const rest = fc.array(fc.oneof(piece, fc.string({ unit: "grapheme", maxLength: 3 })), { maxLength: 5 });
  const lines = fc.array(
    fc.tuple(start, rest).map(([mark, pieces]) => `${mark} ${pieces.join("")}`),
    { maxLength: 4 },
  );
  const outcome = (read, text) => {
    try {
      return JSON.stringify(read(text));
    } catch (error) {
      expect(error).toBeInstanceOf(SetupError);
      expect(error.message).toMatch(/^a\.txt:\d+: \S/);
      return error.message;
    }
  };

  it.each([
    ["a transcript", transcript],
    ["a robot case", robotScript],
    ["known failures", (text) => readKnownFailures(text, "a.txt", { dialect: "spec", named: [], builtIn: [] })],
  ])("is read as %s or refused by line, alike with LF and CRLF", (_, read) => {
    fc.assert(
      fc.property(lines, (more) => {
        const all = ["> a # first", ...more];
        expect(outcome(read, all.join("\r\n"))).toBe(outcome(read, all.join("\n")));
      }),
      runs(500),
    );
  });
});
