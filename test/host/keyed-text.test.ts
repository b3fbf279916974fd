import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../support/bins.ts";
import { errorsIn, previewHost, request, textsIn } from "../support/host.ts";

/** The marks are control characters, so these tests write `K`, `P`, `|`, `<`, `>` and `^` for them. */
const MARKS = { K: "\x01", P: "\x02", "|": "\x1f", "<": "\x1d", ">": "\x1e", "^": "\x1b" };
const marked = (text: string) => text.replace(/[KP|<>^]/g, (sign) => MARKS[sign]);

const entry = (id: string, text: string) => `msgid "${id}"\nmsgstr "${text}"\n`;
const plural = (id: string, ...forms: string[]) =>
  `msgid "${id}"\nmsgid_plural "${id}"\n${forms.map((form, index) => `msgstr[${index}] "${form}"\n`).join("")}`;
const header = (formula: string) => entry("", `Plural-Forms: nplurals=3; plural=${formula};\\nLanguage: n\\n`);

async function game({ locale = "", english = "" as string | Buffer, ...options }) {
  const folder = scratchFolder();
  const writeEnglish = (text) => {
    mkdirSync(join(folder, "assets/lang"), { recursive: true });
    writeFileSync(join(folder, "assets/lang/en.po"), text);
  };
  if (english) writeEnglish(english);
  const { send, show } = await previewHost({ dialect: "latest", folder, ...options });
  if (locale) await send(request("file", "x.po", locale), "locale x.po");
  const frameOf = (...texts: string[]) =>
    show('<div><each in="{texts}"><p>{item}</p></each></div>', "", { texts: texts.map(marked) });
  return { send, show, writeEnglish, frameOf, shown: async (...texts: string[]) => textsIn(await frameOf(...texts)) };
}

it.each([
  ["a value that holds a key", "Kpair|Kone|x Kone", "(1, x 1)"],
  ["a bracketed value with values of its own", "Kpair|<Kpair|a|b>|c", "((a, b), c)"],
  ["an unbracketed one, whose values are the outer key's", "Kpair|Kpair|a", "((, ), a)"],
  ["a hidden separator", "Kpair|a^|b|c", "(a\x1fb, c)"],
  ["brackets among other text", "Kone: <Kpair|a|b> <Kone>", "1: (a, b) 1"],
  ["stray brackets", "a> <Kone", "a 1"],
  ["a result that is translated again", "Kpair|<Kone>", "(1, )"],
  ["values among other text", "see Kpair|a", "see (, )\x1fa"],
  ["full stops after a name", "Kone...", "1..."],
  ["a plural mark with no value", "Pone", "1"],
  ["no mark", "one", "one"],
])("translates %s", async (_, text, expected) => {
  const { shown } = await game({ locale: entry("one", "1") + entry("pair", "({1}, {2})") });
  expect(await shown(text)).toEqual([expected]);
});

it("does not translate again what was wholly in brackets, and refuses an entry that never ends", async () => {
  const { shown, frameOf } = await game({
    locale: entry("a", marked("Kb")) + entry("b", "B") + entry("loop", marked("-<Kloop>")),
  });
  expect(await shown("<Ka>", "-<Ka>")).toEqual(["\x01b", "-B"]);
  expect(errorsIn(await frameOf("-<Kloop>"))[0]).toContain("nested deeper than the limit of 256");
});

describe("a plural entry", () => {
  const COUNTS = ["0", "1", "2", "5", "11", "12", "21", "22", "-1", "1,001"];
  it.each([
    [header("(n%10==1 && n%100!=11 ? 0 : 1)"), "c a b c c c a b c a"],
    [header("(n > 1)"), "a a b b b b b b a b"],
    [header("0"), "a a a a a a a a a a"],
    [header("(n != 1)"), "b a b b b b b b b b"],
    ["", "b a b b b b b b b b"],
  ])("is chosen by %j", async (head, forms) => {
    const { shown } = await game({ locale: head + plural("n", "a", "b", "c") });
    expect((await shown(...COUNTS.map((count) => `Pn|${count}`))).join(" ")).toBe(forms);
  });

  it("has its last form for any later one, and counts as absent if that or its first is empty", async () => {
    const { shown } = await game({
      locale: header("n%10") + plural("short", "a", "{1} b") + plural("gap", "a", "", "c") + plural("late", "", "b"),
      english: plural("gap", "a gap", "{1} gaps"),
    });
    expect(await shown("Pshort|5", "Pgap|2", "Pgap|5", "Plate|2", "Kshort|5")).toEqual([
      "5 b",
      "2 gaps",
      "c",
      "late",
      "short",
    ]);
  });

  it("is asked for by t() with a key that has the plural mark", async () => {
    const { show } = await game({ locale: plural("n", "a coin", "{1} coins") });
    expect(textsIn(await show("<p>{t(key, 3)}</p>", "", { key: marked("Pn") }))).toEqual(["3 coins"]);
  });
});

describe("assets/lang/en.po", () => {
  it("stands behind the locale, and is used with none", async () => {
    const { send, shown } = await game({
      locale: entry("a", "Eins") + entry("b", ""),
      english: entry("a", "One") + entry("b", "Two"),
    });
    expect(await shown("Ka", "Kb", "Kc")).toEqual(["Eins", "Two", "c"]);
    await send("locale en");
    expect(await shown("Ka")).toEqual(["One"]);
  });

  it("is read from the disk alone, once, when it is first needed", async () => {
    const [early, late] = [await game({}), await game({})];
    await early.shown("plain");
    await late.send(request("file", "assets/lang/en.po", entry("a", "Sent")));
    expect(await late.shown("Ka")).toEqual(["a"]);
    for (const { writeEnglish } of [early, late]) writeEnglish(entry("a", "One"));
    expect([await early.shown("Ka"), await late.shown("Ka")]).toEqual([["One"], ["a"]]);
    early.writeEnglish(entry("a", "Changed"));
    expect(await early.shown("Ka")).toEqual(["One"]);
  });

  it("says why it cannot be read", async () => {
    const { frameOf } = await game({ english: Buffer.from(entry("a", "Café"), "latin1") });
    expect(errorsIn(await frameOf("Ka"))).toEqual([expect.stringContaining("is not utf-8 text")]);
  });
});

it.each([
  ["latest", "Eins"],
  ["engine", "from calls"],
])("in the %s dialect, t() with an answer in `calls` gives %s", async (dialect, text) => {
  const { send, show } = await game({ dialect, locale: entry("a", "Eins") });
  await send('calls A {"t": "from calls"}');
  expect(textsIn(await show("<p>{t('a')}</p>"))).toEqual([text]);
});

it.each(["spec", "latest"])("tells of a key with no entry in the %s dialect", async (dialect) => {
  const missing = new Set();
  const { show } = await game({ dialect, locale: entry("a", "Eins"), onMissingKey: (key) => missing.add(key) });
  await show("<div><p>{t('a')}</p><p>{t('b')}</p></div>");
  expect([...missing]).toEqual(["b"]);
});

it("translates a title by its key, and not a placeholder", async () => {
  const { send, show } = await game({ locale: entry("a", "Eins\\nZwei") });
  await show(`<input type="text" title="{t('a')}" placeholder="{t('a')}"/>`);
  expect(textsIn(await send("input pointer 5 5 0", "frame 0", "frame 1"))).toEqual(["\x01a", "Eins", "Zwei"]);
});

it.each(["spec", "engine"])(
  "in the %s dialect, t() falls back to the locale's entry, and is a miss without one",
  async (dialect) => {
    const { show } = await game({ dialect, locale: entry("sold", "{2} kaufte {1}") });
    const lines = await show("<p>[{t('sold', 3, 'Ida')}{t('none')}]</p>");
    expect([textsIn(lines), lines.includes('miss "A" "t"')]).toEqual([["[Ida kaufte 3]"], true]);
  },
);
