import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "../support/bins.ts";
import { previewHost, request, textsIn } from "../support/host.ts";

const header = (charset: string) => `msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=${charset}\\n"\n\n`;
const door = (translation: string) => `msgid "Door"\nmsgstr "${translation}"\nmsgid "Key"\nmsgstr "K"\n`;

/** `bytes` has one character for each byte of the file. */
async function withPo(bytes: string | Buffer) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "x.po"), bytes, "latin1");
  const { send, show } = await previewHost({ folder });
  const [reply] = await send("locale x.po");
  return { reply, texts: textsIn(await show("<div><p>Door</p><p>Key</p></div>")) };
}

const FILLER = Array.from({ length: 700 }, (_, index) => `\nmsgid "line ${index}"\nmsgstr "x"\n`).join("");

it.each([
  ["UTF-8 with no header", door("T\xC3\xBCr"), "Tür"],
  ["UTF-8 with a BOM and CRLF", `\xEF\xBB\xBF${door("T\xC3\xBCr").replaceAll("\n", "\r\n")}`, "Tür"],
  ["a template's unfilled header", header("CHARSET") + door("T\xC3\xBCr"), "Tür"],
  ["a stray byte in a comment", `# \xA9 a studio\n${header("UTF-8")}${door("T\xC3\xBCr")}`, "Tür"],
  ["a stray line and an unclosed quote", `<<<<<<< ours\n${door("Tor").replace('Tor"', "Tor")}`, "Tor"],
  ["an escape that ludic does not know", door("a\\rb\\qc\\\\r"), "arbqc\\r"],
  ["ISO-8859-1", header("ISO-8859-1") + door("T\xFCr"), "Tür"],
  ["windows-1252", header("windows-1252") + door("\x80 \x93"), "€ “"],
  ["windows-1251", header("windows-1251") + door("\xC4\xE2\xE5\xF0\xFC"), "Дверь"],
  ["UTF-8 that is long, where the last entry wins", door("Tor") + FILLER + door("T\xC3\xBCr") + FILLER, "Tür"],
  ["windows-1251 that is long", header("windows-1251") + FILLER + door("\xC4\xE2\xE5\xF0\xFC"), "Дверь"],
  ["UTF-8 with a string that is never closed", `${door("\xC3\xA9\\")}\n${FILLER}`, 'é"'],
  [
    "Shift JIS, where a character ends in a backslash's byte",
    header("Shift_JIS") + door('\x83\x5C\\"\x95\x5C'),
    'ソ"表',
  ],
])("reads a .po: %s", async (_, bytes, text) => {
  expect(await withPo(bytes)).toEqual({ reply: "ok", texts: [text, "K"] });
});

it.each([
  ["Latin-1 that says it is UTF-8", header("UTF-8") + door("T\xFCr"), 'the entry \\"Door\\" is not utf-8 text'],
  ["Latin-1 with no header", door("T\xFCr"), "name its charset in the header"],
  ["UTF-16", Buffer.from(`\uFEFF${door("Tor")}`, "utf16le"), "it is UTF-16"],
])("names the cause when a .po is %s", async (_, bytes, cause) => {
  expect(await withPo(bytes)).toEqual({ reply: expect.stringContaining(cause), texts: ["Door", "Key"] });
});

it("takes a .po sent with `file` as text, whatever its header says", async () => {
  const { send, show } = await previewHost();
  await send(request("file", "x.po", header("ISO-8859-1") + door("Tür")), "locale x.po");
  expect(textsIn(await show("<p>Door</p>"))).toEqual(["Tür"]);
});
