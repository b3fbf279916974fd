import { describe, expect, it } from "vitest";
import { formMistake } from "../../conformance/suite/preview/line-forms.ts";
import { firstUnmet } from "../../conformance/suite/preview/match-reply.ts";
import { transcriptFormat } from "../../conformance/suite/preview/transcript.ts";
import { matchAnswers } from "../../conformance/suite/robot/match-answers.ts";
import { robotScriptFormat } from "../../conformance/suite/robot/read-script.ts";
import { folderWith } from "../support/command.ts";

describe("a reply", () => {
  const reply = ["frame 0", "unclip", "end", 'emit "a"', 'emit "a"', "ok"];
  const unmet = (lines) =>
    firstUnmet(transcriptFormat.read(`> x\n${lines}`, "a").script.exchanges[0].expectations, reply);

  it.each([
    "< fra\n< me 0\n<: frame 0\n<: end",
    '<* frame *\n<* emit *\n<: emit "a"\n#@ no other events',
    '< unclip \n< "a" \n<! fra ',
    "<: end \n<= ok  \n< ok\n<! fail",
    '<: emit "a"\n<: emit "a"\n#@ no other events',
    '<: frame 0\n<: unclip\n<: end\n<: emit "a"\n<: emit "a"\n#@ nothing else',
  ])("meets %j", (lines) => expect(unmet(lines)).toBeUndefined());

  it.each([
    ["<: end\n< unclip", 3, "after line 3 of the reply, a line containing: unclip"],
    ["<* frame * *", 2, "a line like: frame * *"],
    ["<* frame", 2, "a line like: frame"],
    ["<: frame", 2, "the line: frame"],
    ["<: end\n<! clip", 3, "no line containing: clip"],
    ["<! clip ", 2, "no line containing: clip "],
    ["<= end", 2, "the terminal line: end"],
    ['<: emit "a"\n#@ no other events', 3, 'only the lines listed, and not here: emit "a"'],
    ['<: emit "a"\n<: emit "a"\n<: emit "a"\n#@ no other events', 5, 'one more line: emit "a"'],
    ["<: frame 0\n<: end\n#@ nothing else", 4, "only the lines listed, and not here: unclip"],
  ])("does not meet %j", (lines, line, expected) => expect(unmet(lines)).toEqual({ line, expected }));

  it.each([
    [["frame 0.50", "end"], "the form frame <t>"],
    [["frame -0", "end"], "the form frame <t>"],
    [["frame 0", "rect 0 0 1 1 #FF0000 1", "end"], "the form rect"],
    [['sound "\\u00e9"'], "the form sound"],
    [["frame 0", 'sound "a"', "end"], "events after"],
    [["frame 0", "unclip"], 'a "frame" line'],
  ])("is out of form as %j", (lines, fault) => expect(formMistake([...lines, "ok"])).toContain(fault));

  it("may space its JSON in any way, but not its strings, under <*", () => {
    const { expectations } = transcriptFormat.read('> x\n<* call * [1,"a b"]', "a").script.exchanges[0];
    expect(firstUnmet(expectations, ['call "A" [ 1, "a b" ]', "ok"])).toBeUndefined();
    expect(firstUnmet(expectations, ['call "A" [1,"ab"]', "ok"])).toBeDefined();
  });

  it("may have kinds of line that came later", () => {
    expect(formMistake(["frame 0", "sparkle 1.50", "end", 'emit "a"', 'rumble "b"', "ok"])).toBeUndefined();
  });
});

describe("an answer file", () => {
  const OK = "ID: 1\nSTATUS: OK\nsize: 4,6\n  hint: \nend: 10\n===\n";
  const unmet = async (lines, file = OK, folder = ".") => {
    const { steps, looseFields } = robotScriptFormat.read(`> x\n${lines}`, "a").script;
    return (await matchAnswers(steps[0], file, folder, { captures: new Map(), looseFields }))?.expected;
  };

  it.each([
    ["< size: {w:int},{h:int}\n<   hint: {empty}\n< end: {w + h}  \n<? h > w\n#@ nothing else", OK],
    ["#@ fields: loose\n< end: 10\n<   hint: {empty}\n< size: 4,6\n#@ nothing else", OK.replace("  hint", "\thint")],
    ["<! {bool}\n<~ ^\\uFEFFID", `\ufeff${OK.replaceAll("\n", "\r\n")}`],
    ["<= ERROR no {what:word} (a.b)", "ID: 1\nSTATUS: ERROR\nMSG: no such (a.b)\n===\n"],
  ])("meets %j", async (lines, file) => expect(await unmet(lines, file)).toBeUndefined());

  it.each([
    ["< end: 10\n< end: 10", OK, 'after "end: 10", the line: end: 10'],
    ["#@ fields: loose\n< end: 10\n< end: 9", OK.replace("end:", "end: 9\nend:"), "the line: end: 9"],
    ["< size: 4.6", OK, "the line: size: 4.6"],
    ["< size: {w:int},{int}\n< end: {w}", OK, 'after "size: 4,6", the line: end: 4'],
    ["< size: {w:int},{h:int}\n<? w * 2 <= h", OK, "w * 2 <= h (the two sides were 8 and 6)"],
    ["<! d: {int}", OK, "no line containing: d: {int}"],
    ["< size: 4,6\n< end: 10\n#@ nothing else", OK, "only the lines listed, and not:   hint: "],
    ["<= ERROR", OK, "the status: ERROR {text}"],
    ["<~ ^\\uFEFF", OK, "the answer file to match /^\\uFEFF/"],
    ["", "ID: 1\nSTATUS: ERROR\nMSG: no\n===\n", "the status: OK"],
    ["", "ID: 1\nSTATUS: ERROR\n===\n", "a MSG line after STATUS: ERROR"],
    ["", "ID: 1\nSTATUS: OK\nMSG: fine\n===\n", "no MSG line after STATUS: OK"],
    ["", "ID: 1\r\nSTATUS: OK\n===\n", "one kind of line end throughout"],
    ["", "STATUS: OK\n===\n", "well-formed answers"],
    ["", OK + OK, 'one answer for each of these IDs, in this order: "1"'],
  ])("does not meet %j", async (lines, file, expected) => expect(await unmet(lines, file)).toContain(expected));

  it("is failed by a picture that is missing or is no PNG", async () => {
    const folder = folderWith({ "fake.png": "GIF89a" });
    expect(await unmet("<png fake.png 1x1", OK, folder)).toBe("fake.png to be a PNG of 1x1, not: another kind of file");
    expect(await unmet("<png none.png 1x1", OK, folder)).toContain("no such file");
  });
});
