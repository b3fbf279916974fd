import { describe, expect, it } from "vitest";
import { folderWith } from "../support/command.ts";
import { errorsIn, previewHost, request, textsIn } from "../support/host.ts";

describe("XML that the parser cannot finish", () => {
  it.each([
    ['<div>\r\n<p>kept</p>\r\n<p id="a>x</p></div>', "a quote in this tag is never closed (write a < in text as &lt;)"],
    ["<div><!-- a -->\n<p>kept</p>\n<!-- b <p>x</p></div>", "a comment is never closed"],
    ["<div>\n<p>kept</p>\n<![CDATA[ x</div>", "a CDATA section is never closed"],
    ["<div>\n<p>kept</p>\n<? x</div>", "a processing instruction is never closed"],
  ])("names the place, and shows what came before: %j", async (xml, reason) => {
    const lines = await (await previewHost()).show(xml);
    expect(errorsIn(lines)).toEqual([`err "A.xml" 3 0 "cannot read the XML from here: ${reason}"`]);
    expect(textsIn(lines)).toEqual(["kept"]);
  });
});

it("says where a loose / would have ended a tag, and why an import gave no rules", async () => {
  const { send, show } = await previewHost();
  await send(request("file", "kit.css", "p { color: red }"));
  expect(errorsIn(await show("<div>\n<img src=a/b.png><p>x</p></div>", '@import "kit.css";'))).toEqual([
    'err "A.lss" 1 0 "kit.css: it gives no rules, since its name does not end in .lss"',
    'err "A.xml" 2 0 "<img> has a / that is not before its >; put a value in quotes"',
  ]);
});

describe("the spec dialect places an error where it was written", () => {
  it.each([
    ["a hole further down a text", "<p>one\r\n{1}\r\n{lost}</p>", "", '"A.xml" 3'],
    ["a hole in a run", "<div><hr/>\n\n{lost}<hr/></div>", "", '"A.xml" 3'],
    ["an attribute on a later line", '<p\nid="a"\ntitle="{1 +}"/>', "", '"A.xml" 3'],
    ["an action", '<div><p on-mount="f(lost)"/>\n<p/></div>', "", '"A.xml" 1'],
    ["a declaration after a comment", "<p/>", "p { /* one\ntwo */\ncolor: gold }", '"A.lss" 3'],
    ["a selector further down a list", "<p/>", "div,\n\np:nope { gap: 1 }", '"A.lss" 3'],
    ["a missing import", "<p/>", '\n\n@import "gone.lss";', '"A.lss" 3 0 "gone.lss: cannot read it"'],
    ["missing keyframes", "<p/>", "p {\ngap: 1;\nanimation: gone 1s }", '"A.lss" 3'],
    ["a rule that is never closed", "<p/>", "p { gap: 1 }\n\np { gap: 2", '"A.lss" 3'],
  ])("%s", async (_, xml, lss, place) => {
    expect(errorsIn(await (await previewHost()).show(xml, lss))[0]).toContain(`err ${place}`);
  });
});

describe("a malformed request changes nothing", () => {
  it.each([
    ['model A {"n": 2,}', "model: malformed JSON: property name expected at character 9"],
    ['model A {"n": 2', "model: malformed JSON: close brace expected at character 8"],
    ['model A {"n": /* c */ 2}', "model: malformed JSON: invalid comment token at character 7"],
    ['load A "<p>new</p>" "\\q"', "load: malformed JSON string"],
    ["viewport 100 100 big", "viewport: big is not a number"],
    ["frame 1e999", "frame: 1e999 is not a number"],
    ["input pointer 1 1 left", "input: left is not a number"],
  ])("%s", async (line, why) => {
    const { send, show } = await previewHost();
    const before = await show("<p>{n}</p>", "p:hover { color: red }", { n: 1 });
    expect((await send(line)).join()).toContain(`fail "${why}`);
    expect(await send("frame", "frame")).toEqual(before.slice(1));
  });
});

it.each([
  ["spec", 143],
  ["engine", 142],
])("20 advances of 0.55 at 13 pixels measure, in the %s dialect, %i", async (dialect, width) => {
  const { send, show } = await previewHost({ dialect, folder: folderWith({ "font.json": '{"adv": [0.55]}' }) });
  await send("font .");
  expect(await show(`<p size="13">${"a".repeat(20)}</p>`)).toContain(
    `text 0 0 13 ${width} #eeeeee 1 "${"a".repeat(20)}"`,
  );
});

describe("well-formed input is never misread", () => {
  it.each(["spec", "engine"])("in the %s dialect", async (dialect) => {
    const { send, show } = await previewHost({ dialect });
    const lines = await show("<div><p>{big}</p><p>{price}</p><p>&#233;&#x1F600;&#0;&#9999999;</p></div>", "", {
      big: 1700000000000,
      price: 0.1,
    });
    expect(textsIn(lines)).toEqual(["1700000000000", "0.1", "é😀&#9999999;"]);
    await send(request("load", "A", '<p class="{c}"/>', ""), request("model", "A", { c: 'a"\nb' }), "frame");
    expect((await send("tree"))[1]).toContain('"p" "" "a\\"\\nb"');
  });

  it("a BOM and CRLF in a template, a sheet and a catalogue change nothing", async () => {
    const framesWith = async (save: (text: string) => string) => {
      const { send, show } = await previewHost();
      await send(request("file", "de.po", save('msgid "Go"\nmsgstr ""\n"Los"\n')), "locale de.po");
      return show(save('<div>\n<p title="a\nb">Go</p>\n</div>\n'), save("p {\n color: red\n}\n"));
    };
    const clean = await framesWith((text) => text);
    expect(clean).toContain('text 0 0 16 24 #ff0000 1 "Los"');
    expect(await framesWith((text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(clean);
  });
});

it("the engine dialect takes an exponent over 12 as 12", async () => {
  const { send, show } = await previewHost({ dialect: "engine" });
  await show("<row/>");
  const [eleven, twelve, thirteen] = [await send("frame 1e11"), await send("frame 1e12"), await send("frame 1e13")];
  expect(thirteen).toEqual(twelve);
  expect(eleven).not.toEqual(twelve);
});
