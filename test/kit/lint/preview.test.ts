import { describe, expect, it, onTestFinished, vi } from "vitest";
import { PREVIEW_RULES } from "../../../kit/lint/preview/table.ts";
import { DIALECT_NAMES } from "../../../protocol/dialect-table.ts";
import { folderWith } from "../../support/command.ts";
import { hostFor, showCounter } from "../support.ts";
import { describeRules } from "./lint-cases.ts";

async function previewFindings(lines, { greets = true, files, ...options } = {}) {
  const host = await hostFor({ lint: true, ...(files && { folder: folderWith(files) }), ...options });
  const stdin = [...(greets ? ["hello"] : []), ...lines].flatMap((line) => [Buffer.from(line), Buffer.from("\n")]);
  await host.serve({ stdin, stdout: async () => {}, stderr: async () => {} });
  await host.dispose();
  return host.findings.map(({ rule, message }) => `${rule}: ${message}`);
}

const load = (name, xml, lss = "", ...paths) =>
  ["load", name, JSON.stringify(xml), JSON.stringify(lss), ...paths].join(" ");
const file = (path, text) => `file ${path} ${JSON.stringify(text)}`;
const styled = (lss, ...paths) => load("A", "<p>a</p>", lss, ...paths);
const picture = (source) => load("A", `<img src="${source}" width="9" height="9"/>`);
const FRAME_OF_A = ["show A", "frame"];
const SHOWN = [load("A", "<p>a</p>"), ...FRAME_OF_A];
const afterShow = (...lines) => [...SHOWN, ...lines];
const frames = (...times) => afterShow(...times.map((time) => `frame ${time}`));
const PO = 'msgid "a.b"\nmsgstr "Ja"\n';
const NESTED = [file("top.lss", '@import "low.lss";'), file("low.lss", "p { gap: 1 }"), styled('@import "top.lss";')];
const fade = (from) => `@keyframes fade { from { opacity: ${from} } to { opacity: 1 } }`;
const inEachDialect = (lines, message) => DIALECT_NAMES.map((dialect) => [lines, message, { dialect }]);

const PREVIEW_CASES = {
  "not-utf8": {
    fires: [
      [
        [Buffer.from(load("A", "<p>Café</p>"), "latin1")],
        "load: the request is not UTF-8, so the host garbles its text; write it as UTF-8",
      ],
    ],
    quiet: [[load("A", "<p>Café</p>")]],
  },
  "late-native": {
    fires: [
      [
        [load("A", "<div><minimap/></div>"), 'native "minimap" 10 10'],
        "native minimap came after the load of A, which uses it; declare natives before their templates",
      ],
    ],
    quiet: [
      ["native Map", load("A", "<div><Map/></div>"), "native Map 20 20", ...FRAME_OF_A],
      [load("A", "<div><!-- <minimap/> --></div>"), "native minimap"],
    ],
  },
  "class-never-loaded": {
    fires: [
      [
        [load("A", "<div><b2/></div>"), load("b2", "<div><Crad/></div>"), load("Card", "<p/>"), ...FRAME_OF_A],
        "b2 uses <Crad>, which was not loaded and is drawn as an empty row; did you mean Card?",
      ],
      [[load("Menu", "<p/>"), "model Mneu {}"], "model Mneu is for a class never loaded; did you mean Menu?"],
    ],
    quiet: [
      ["model B {}", load("A", "<div><B/></div>"), load("B", "<p/>"), load("Unshown", "<C/>"), ...FRAME_OF_A],
      [load("A", '<div><if test="a <B"><p>{a &lt;C}</p></if><!-- <D/> --></div>'), ...FRAME_OF_A],
    ],
  },
  "unanswered-call": {
    fires: [[[load("A", "<p>{gold()}</p>"), ...FRAME_OF_A], "A calls gold(), which got null; answer it in calls A"]],
    quiet: [[load("A", "<p>{gold()}</p>"), 'calls A {"gold": 3}', ...FRAME_OF_A]],
  },
  "risky-escape": {
    fires: [
      [[load("A", "<p/>\r\n")], 'load: older real hosts read \\r as "r"; end lines with \\n alone'],
      [
        [load("A", "<p/>"), 'model A {"name": "Zo\\u00eb"}'],
        'model: older real hosts read \\u00eb as "u00eb"; send the character itself, or leave it out',
      ],
    ],
    quiet: [[load("A", '<p title="C:\\temp">Zoë &#60;</p>\n'), "image art\\tree.png 1 1"]],
  },
  "risky-entity": {
    fires: inEachDialect(
      [load("A", "<p>&#xE9;</p>")],
      "load A: the real host reads &#xE9; as one byte; write the character itself",
    ),
    quiet: [[load("A", "<p>&#60;</p>")]],
  },
  "misread-request": {
    fires: [
      [afterShow("input text Ann Lee", "frame"), /^misread-request: input text: Lee is one word too many/],
      [[styled("", "my", "ui/A.xml", "A.lss")], /^misread-request: load: A.lss is one word too many/],
      [
        frames("0,5", "0,6"),
        "frame: 0,5 is no JSON number, so only the digits at its front count",
        { dialect: "engine" },
      ],
      [["viewport 800 600 100"], "viewport: a scale of 100 looks like a percentage"],
      [["input pointer 1 1 8"], "input pointer: 8 is no mask of 1 (left), 2 (right) and 4 (middle)"],
      [afterShow("input wheel -120", "frame"), /^misread-request: input wheel: -120 counts as that many notches/],
      [afterShow('input text "\x7f"', "frame"), /send input key backspace$/],
    ],
    quiet: [afterShow('input text "Ann Lee\\n"', "input wheel -1000", "viewport 800 600 2.5", "frame 1e-3")],
  },
  "partial-model": {
    fires: [
      [
        [load("A", "<p>{a}{b}</p>"), 'model A {"a": 1, "b": 2}', 'model A {"a": 3}', ...FRAME_OF_A],
        "model A has lost b; send the whole model each time",
      ],
    ],
    quiet: [[load("A", "<p>{a}{typo}</p>"), 'model A {"a": 1, "b": 2}', 'model A {"a": 3}', ...FRAME_OF_A]],
  },
  "cell-outside-atlas": {
    fires: [
      [
        ["atlas ic sheet 2 1", picture("ic:2"), ...FRAME_OF_A],
        "cell 2 lies outside the atlas sheet; check its columns and rows",
      ],
    ],
    quiet: [["atlas ic sheet 2 2", picture("ic:3"), ...FRAME_OF_A]],
  },
  "unmatched-image": {
    fires: ["./art/a.png", "/game/art/a.png", "art\\a.png"].map((path) => [
      [`image ${path} 4 4`, picture("art/a.png"), ...FRAME_OF_A],
      `image ${path} gives no size to art/a.png; paths must match byte for byte`,
    ]),
    quiet: [
      [picture("art/a.png"), "image other/a.png 4 4", ...FRAME_OF_A],
      [picture("a.png"), "image art/a.png 4 4", ...FRAME_OF_A, "image a.png 4 4"],
    ],
  },
  "no-hello": {
    fires: [[SHOWN, "the studio never sent hello; send it first, and check the version", { greets: false }]],
    quiet: [[]],
  },
  "unknown-version": {
    fires: [[SHOWN, /^unknown-version: the studio went on with a host of version 2;/, { faults: ["hello-v2"] }]],
    quiet: [SHOWN],
  },
  "refused-request": {
    fires: [
      [["show A"], "the host refused a request: show A: load it first"],
      [["veiwport 1 1"], "the host refused a request: unknown request veiwport; did you mean viewport?"],
      [
        [load("A", '<div><each in="{items}"><p id="{item}"/></each></div>'), ...FRAME_OF_A, "box axe"],
        /^refused-request: .*box axe: .*; the host had said: no items here/,
      ],
      [["constructor"], "the host refused a request: unknown request constructor"],
    ],
    quiet: [[""]],
  },
  "missing-translation": {
    fires: [
      ...inEachDialect(
        [file("de.po", PO), "locale de.po", load("A", "<p>{t('a.c')}</p>"), ...FRAME_OF_A],
        "the key a.c is not translated: de.po has no entry for it",
      ),
      [
        [file("de.po", PO), "locale de.po", load("A", "<p>{t('a.c')}</p>"), ...FRAME_OF_A],
        "the key a.c is not translated: de.po has no entry for it",
        { dialect: "latest", files: { "assets/lang/en.po": 'msgid "a.c"\nmsgstr "Yes"\n' } },
      ],
      [[load("A", "<p>{t('a.b')}</p>"), ...FRAME_OF_A], "the key a.b is not translated: no locale has been sent"],
    ],
    quiet: [
      [file("de.po", PO), "locale de.po", load("A", "<p>{t('a.b')}</p>"), ...FRAME_OF_A],
      [load("A", "<p>{t('a.b')}</p>"), 'calls A {"t": "Ja"}', ...FRAME_OF_A],
    ],
  },
  "undeclared-atlas": {
    fires: [
      [
        ["atlas icons i 1 1", load("A", '<img src="icon:0" width="9" height="9"/>'), ...FRAME_OF_A],
        "pictures of icon: are drawn as files; send atlas icon first; did you mean icons?",
      ],
    ],
    quiet: ["icon:0", "C:/a.png", "art/a:b.png", "https://a.test/b.png", "own:file"].map((source) => [
      "atlas icon i 1 1",
      "image own:file 1 1",
      load("A", `<img src="${source}" width="9" height="9"/>`),
      ...FRAME_OF_A,
    ]),
  },
  "unread-file": {
    fires: [
      [[file("a.lss", "p {}")], "nothing read file a.lss; only an @import or a later locale reads one"],
      [
        [file("ui/kit.lss", "p {}"), styled('@import "../kit.lss";', "ui/hud/A.xml", "ui/hud/A.lss")],
        "nothing read file ui/kit.lss; paths must match byte for byte, and the host looks for ui/hud/../kit.lss",
      ],
      [
        [file("de.po", ""), "locale de.po", file("de.po", PO)],
        "file de.po came after the locale that read it, and changed nothing; send locale again",
      ],
    ],
    quiet: [
      NESTED,
      NESTED.toReversed(),
      [file("a.lss", "p {}"), styled("/* @import b.lss; */ @import url('/a.lss');", "ui/A.xml", "ui/A.lss")],
      [file("de.po", ""), "locale de.po", file("de.po", PO), "locale de.po", file("de.po", PO)],
    ],
  },
  "import-without-paths": {
    fires: [
      ...inEachDialect(
        [styled('@import "kit.lss";'), ...FRAME_OF_A],
        "load A gave no paths, so its @import of kit.lss was not found; give both paths",
      ),
      [
        [styled('@import "kit.lss";', "ui/A.xml")],
        "load A gave no lss path, so its @import of kit.lss was not found; give both paths",
        { dialect: "engine", files: { "ui/kit.lss": "p {}" } },
      ],
    ],
    quiet: [
      [styled('@import "kit.lss";'), file("kit.lss", "p {}"), ...FRAME_OF_A],
      [styled('@import "gone.lss";', "ui/A.xml", "ui/A.lss"), ...FRAME_OF_A],
      [styled('@import "/gone.lss";'), ...FRAME_OF_A],
    ],
  },
  "unseen-input": {
    fires: [
      [
        afterShow("input pointer 1 1 1", "input pointer 1 1 0", "frame"),
        /^unseen-input: the left button went down and/,
      ],
      [
        afterShow("input pad a 1", "frame", "input pad a 0", "input pad a 1", "frame", "input pad a 0"),
        /pad's a came up/,
      ],
      [
        afterShow("input shift 1", "input key tab", "input shift 0", "frame"),
        /^unseen-input: shift went down and came up/,
      ],
      [afterShow("input shift 1", "input key left", "input shift 0", "frame"), /^unseen-input: shift went down/],
      [afterShow("input key tab", 'input key "tab"', "frame"), /^unseen-input: the key tab was sent twice/],
      [afterShow("input key 65", "input key 66", "frame"), /^unseen-input: a key code was sent twice/],
      [afterShow("input text a"), "input text came after the last frame, and did nothing; send a frame after it"],
    ],
    quiet: [
      afterShow("input pointer 1 1 0", "input pointer 2 2 1", "input pointer 3 3 1", "frame", "input pointer 3 3 0"),
      afterShow(
        "input key tab",
        "input key enter",
        "input text a",
        "input text b",
        "input wheel 1",
        "input wheel 1",
        "frame",
      ),
      afterShow("input shift 1", "input text A", "input shift 0", "frame"),
    ],
  },
  "input-left-on": {
    fires: [
      [afterShow("input pointer 1 1 2", "frame"), /^input-left-on: the right button was never released/],
      [afterShow("input pad down 1", "frame", "quit"), /^input-left-on: the pad's down was never released/],
    ],
    quiet: [afterShow("input pad down 1", "frame", "input pad down 0", "frame")],
  },
  "clock-in-milliseconds": {
    fires: [[0, 16, 32], [100, 200, 200, 300, 400], [1_800_000_000_000]].map((times) => [
      frames(...times),
      /^clock-in-milliseconds: the clock of frame looks like milliseconds/,
      { allow: ["risky-number"] },
    ]),
    quiet: [frames(0, 1, 2, 3, 4), frames(0, 10, 20, 30), frames(0, 60, 0, 60, 120), frames(3600, 3600.016, 3600.033)],
  },
  "risky-number": {
    fires: [
      [
        [...SHOWN, 'model A {"id": 4294967296}', 'model A {"id": 4294967297}'],
        "model A: the real host wraps a whole number past 32 bits, such as 4294967296; send it as a string",
      ],
      [
        [...SHOWN, 'calls A {"gold": [-40000.5]}'],
        /calls A: the real host wraps a decimal of 32768 or more, such as 40000.5/,
      ],
      [frames("1800000000.25"), /^risky-number: frame: .*count seconds from the studio's start/],
    ],
    quiet: [
      [...SHOWN, 'model A {"a": "\\"4294967296", "b": 2147483647, "c": 0.12345678901234, "d": 1e-9, "e": 32767.5}'],
    ],
  },
  "risky-class-name": {
    fires: [
      [[load("A", '<p class="a\\b"/>'), ...FRAME_OF_A, "tree"], /^risky-class-name: .* the classes "a\\\\b" in tree/],
    ],
    quiet: [[load("A", '<p class="a">"b"</p>'), ...FRAME_OF_A, "tree"]],
  },
  "redefined-keyframes": {
    fires: [
      [[styled(fade(0)), styled(fade(0.5))], /^redefined-keyframes: load A changes @keyframes fade/],
      [
        [file("k.lss", fade(0)), styled("@import k.lss;"), ...FRAME_OF_A, file("k.lss", fade(0.5)), "frame"],
        /^redefined-keyframes: file k.lss changes @keyframes fade/,
      ],
    ],
    quiet: [[styled(fade(0)), styled(`p { gap: 1 } ${fade("  0; /* start */")}`)]],
  },
  "stale-import": {
    fires: [
      [
        [...NESTED, ...FRAME_OF_A, file("low.lss", "p { gap: 2 }"), "frame"],
        "after file low.lss, the real host keeps the old rules in top.lss; send that file again too",
      ],
    ],
    quiet: [
      [...NESTED, ...FRAME_OF_A, file("low.lss", "p { gap: 2 }"), NESTED[0], "frame"],
      [...NESTED, ...FRAME_OF_A, NESTED[0], file("low.lss", "p { gap: 2 }"), "frame"],
      [...NESTED, ...FRAME_OF_A, NESTED[1], "frame"],
    ],
  },
  "fatal-template": {
    fires: [
      ...inEachDialect([styled("p & b { gap: 1 }")], 'the real host hangs on the selector "p & b", and sends no err'),
      [[load("A", "<div><A/></div>"), ...FRAME_OF_A], /^fatal-template: the real host crashes on <A>/],
    ],
    quiet: [[styled("p. { gap: .5 } b { gap: {1 + $} }"), ...FRAME_OF_A]],
  },
  "unreported-mistake": {
    fires: [
      [
        [load("A", "<p/><!-- a")],
        /^unreported-mistake: A.xml: .*a comment is never closed. The real host sends no err/,
      ],
      [[load("A", "<p a=b/c></p>")], /^unreported-mistake: A.xml: <p> has a \//],
      [[file("a.css", "p {}"), styled("@import a.css;")], /^unreported-mistake: .*does not end in \.lss/],
    ],
    quiet: [[load("A", "<blink>{1 +}</blink>"), ...FRAME_OF_A]],
  },
};

// A restart needs several hosts, so that rule is tried among the sample studio's planted bugs.
const ONE_HOST_RULES = PREVIEW_RULES.filter(({ name }) => name !== "incomplete-restart");
describeRules("a studio", ONE_HOST_RULES, PREVIEW_CASES, previewFindings);

describe("lint of a studio", () => {
  it.each([
    ["escapes that latest decodes", [load("A", "<p>\t</p>\r\n")], { dialect: "latest" }],
    ["a key field's own words", [load("A", '<input type="key" value="256"/>'), ...FRAME_OF_A], { dialect: "latest" }],
    ["set-up that is pipelined behind hello", ["viewport 800 600", styled(""), "show A"], { faults: ["hello-v2"] }],
    ["a copy of the disk's file", [file("a.lss", "p {}")], { files: { "a.lss": "p {}" } }],
    ["a language that was not chosen", [file("de.po", PO), file("fr.po", PO), "locale de.po"], {}],
  ])("finds nothing in %s", async (_, lines, options) => {
    expect(await previewFindings(lines, options)).toEqual([]);
  });

  it.each([
    [1, ["clock-in-milliseconds"]],
    [1000, []],
  ])("holds a clock of small uneven steps, in units of %d ms, against the real one", async (unit, rules) => {
    const host = await hostFor({ lint: true });
    for (const line of ["hello", ...SHOWN]) await host.send(line);
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
    onTestFinished(() => clock.mockRestore());
    for (let frame = 0; frame < 50; frame++) {
      now += 1 + (frame % 3);
      await host.send(`frame ${now / unit}`);
    }
    expect(host.findings.map(({ rule }) => rule)).toEqual(rules);
  });

  it("follows imports through the sheets on the host's disk, even round a cycle", async () => {
    const files = { "ui/top.lss": '@import "low.lss"; @import "../ui/top.lss";' };
    const lines = [file("ui/low.lss", "p {}"), styled('@import "top.lss";', "ui/A.xml", "ui/A.lss"), ...FRAME_OF_A];
    expect(await previewFindings(lines, { files })).toEqual([]);
  });

  it("reads a model with millions of escapes", async () => {
    const model = `model A {"a": "${"\\n".repeat(6_000_000)}", "b": 4294967296}`;
    expect(await previewFindings([...SHOWN, model])).toEqual([expect.stringMatching(/^risky-number/)]);
  });

  it("does not blame the studio for what it was holding when its host died", async () => {
    expect(await previewFindings(afterShow("input pad a 1", "frame"), { faults: ["die-mid-frame=2"] })).toEqual([]);
  });

  it("finds nothing in our own client, through a reset too", async () => {
    const host = await hostFor({ lint: true });
    for (const isLast of [false, true]) {
      await showCounter(host.client);
      await host.client.frame(0);
      await host.client.click("Add");
      await host.client.click("Add");
      if (!isLast) await host.reset();
    }
    await host.dispose();
    expect(host.findings).toEqual([]);
  });
});
