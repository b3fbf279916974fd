import { mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder, understudy } from "../support/bins.ts";
import { errorsIn, previewHost, request, textsIn } from "../support/host.ts";

const nested = (open: string, inside: string, close: string, depth: number) =>
  open.repeat(depth) + inside + close.repeat(depth);
const shown = (xml: string, lss = "") => [request("load", "A", xml, lss), "show A", "frame"];
const loop = (count: number, inside: string) => `<each in="{range(${count})}">${inside}</each>`;
const importChain = (count: number, imports: (next: number) => string) =>
  Array.from({ length: count }, (_, index) =>
    request("file", `${index}.lss`, index + 1 < count ? imports(index + 1) : "p { gap: 1 }"),
  );

const SMALL_HEAP = { ...process.env, NODE_OPTIONS: "--max-old-space-size=1024" };

const OVER_A_LIMIT = {
  "a request line": [[`file big ${"x".repeat(64 * 1024 * 1024)}`], "the request line is over the limit of 64 MB"],
  "nested XML": [shown(nested("<div>", "", "</div>", 257)), "the XML is nested deeper than the limit of 256"],
  "a million unclosed tags": [shown("<div>".repeat(1_000_000)), "over the limit of 200000 elements"],
  "a long template": [shown(`<p>${"x".repeat(17_000_000)}</p>`), "over the limit of 16000000 characters"],
  "a class that uses itself twice": [
    shown("<div><A/><A/></div>"),
    "components are nested deeper than the limit of 256",
  ],
  "a class that uses itself deep inside": [
    shown(nested("<row>", "<A/>", "</row>", 200)),
    "nested deeper than the limit of 1280",
  ],
  "a class that doubles at each of 40 levels": [
    ['model A {"n": 40}', ...shown('<if test="{n > 0}"><A n="{n - 1}"/><A n="{n - 1}"/></if>')],
    "over the limit of 200000 elements",
  ],
  "nested brackets": [
    shown(`<p>{${nested("(", "1", ")", 100_000)}}</p>`),
    "an expression is nested deeper than the limit of 256",
  ],
  "nested negations": [
    shown(`<p>{${"!".repeat(100_000)}1}</p>`),
    "an expression is nested deeper than the limit of 256",
  ],
  "nested JSON": [
    [`model A {"a": ${nested("[", "", "]", 100_000)}}`],
    "the JSON is nested deeper than the limit of 256",
  ],
  "millions of JSON objects": [
    [`model A {"a": [${"{},".repeat(3_000_000)}1]}`],
    "over the limit of 2000000 lists and objects",
  ],
  "nested calc()": [
    shown("<p/>", `p { width: calc(${nested("(", "1", ")", 100_000)}) }`),
    "no deeper than the limit of 256",
  ],
  "nested @media": [shown("<p/>", "@media x {".repeat(100_000)), "braces are nested deeper than the limit of 256"],
  "nested :not()": [
    shown("<p/>", `${":not(".repeat(10_000)} { gap: 1 }`),
    ":not() is nested deeper than the limit of 256",
  ],
  "a long selector": [
    shown("<p/>", `${"p ".repeat(100_000)} { gap: 1 }`),
    "a selector is nested deeper than the limit of 256",
  ],
  "nested imports": [
    [...importChain(300, (next) => `@import "${next}.lss";`), ...shown("<p/>", '@import "0.lss";')],
    "imports are nested deeper",
  ],
  "imports that double": [
    [...importChain(40, (next) => `@import "${next}.lss";`.repeat(2)), ...shown("<p/>", '@import "0.lss";')],
    "over the limit of 200000",
  ],
  "a long range": [shown(loop(200_001, "<p/>")), "range(200001) is over the limit of 200000 items"],
  "too many elements": [shown(loop(1000, loop(1000, "<p/>"))), "over the limit of 200000 elements in a frame"],
  "nested loops that make nothing": [
    shown(loop(100_000, loop(100_000, loop(100_000, "")))),
    "too much work for one frame",
  ],
  "rows inside rows, each measured twice": [
    shown(nested("<row><p>some words to wrap</p>", "", "</row>", 255)),
    "too much work for one frame",
  ],
  "a long list written out in a long loop": [
    shown(`<div><let xs="{range(100000)}"/>${loop(100_000, '<let s="x{xs}"/>')}</div>`),
    "too much work for one frame",
  ],
  "a model's text of millions of lines": [
    [request("model", "A", { s: "a ".repeat(7_000_000) }), ...shown('<p w="9">{s}</p>')],
    "too much work for one frame",
  ],
  "a model's text of millions of spaced letters": [
    [request("model", "A", { s: "a".repeat(7_000_000) }), ...shown('<p letter-spacing="1">{s}</p>')],
    "draw lines in a frame",
  ],
  "a tooltip of very many lines": [
    [
      request("model", "A", { s: "a\n".repeat(300_000) }),
      "input pointer 1 1 0",
      ...shown('<p title="{s}">x</p>'),
      "frame 1",
    ],
    "over the limit of 200000 elements",
  ],
  "many gradients": [
    shown(loop(100_000, "<hr/>"), "hr { height: 200; background: linear-gradient(red, blue) }"),
    "over the limit of 1500000 draw lines",
  ],
  "a text that doubles": [
    shown(`<div><let s="xx"/>${'<let s="{s + s}"/>'.repeat(40)}<p>{s}</p></div>`),
    "a text is over the limit",
  ],
  "an action that doubles": [
    [
      'model A {"n": 60}',
      ...shown(
        '<div><if test="{n > 0}"><A n="{n - 1}" on-up="emit up; emit up"/></if><else><p on-mount="emit up"/></else></div>',
      ),
    ],
    "too much work for one frame",
  ],
};

describe("past a limit, under a 1 GB heap", () => {
  it.each(Object.entries(OVER_A_LIMIT))("%s is refused by name, and the next request works", (_, [lines, refusal]) => {
    const input = [...lines, request("load", "B", "<p>alive</p>", ""), "show B", "frame"].join("\n");
    const { status, stdout } = understudy(["ui-preview"], {
      input,
      env: SMALL_HEAP,
    });
    expect(
      stdout.split("\n").some((line) => /^(err |fail "(model|the request))/.test(line) && line.includes(refusal)),
      stdout.slice(0, 500),
    ).toBe(true);
    expect([status, stdout.slice(-16)]).toEqual([0, ' "alive"\nend\nok\n']);
  });
});

describe("up to a limit", () => {
  it("draws 199,000 bordered texts under a 1 GB heap", () => {
    const input = shown(
      `<div>${loop(199_000, "<p>Row {item}</p>")}</div>`,
      "p { background: red; border: 1px solid }",
    ).join("\n");
    const { status, stdout } = understudy(["ui-preview"], { input, env: SMALL_HEAP });
    expect([status, stdout.slice(-20)]).toEqual([0, '"Row 198999"\nend\nok\n']);
  });

  it("builds a class that uses itself 255 times", async () => {
    const { show } = await previewHost();
    const lines = await show(
      '<div><div><if test="{n > 0}"><A n="{n - 1}"/></if><else><p>bottom</p></else></div></div>',
      "",
      { n: 255 },
    );
    expect([errorsIn(lines), textsIn(lines)]).toEqual([[], ["bottom"]]);
  });

  it("adds up a sum of 100,000 terms", async () => {
    const { show } = await previewHost();
    expect(textsIn(await show(`<p>{${"1+".repeat(99_999)}1}</p>`))).toEqual(["100000"]);
  });

  it("keeps what actions have set through a frame that passed a limit", async () => {
    const { send, show } = await previewHost();
    await show('<div on-mount="set kept = 7"><p>{kept}</p><each in="{range(n)}"/></div>', "", { n: 1, kept: 0 });
    expect(errorsIn(await send('model A {"n": 300000}', "frame"))).toHaveLength(1);
    expect(await send("tree")).toEqual(['node 0 0 "A" "screen" "" "" 0 0 1920 1080 ""', "ok"]);
    expect(textsIn(await send('model A {"n": 1}', "frame"))).toEqual(["7"]);
  });

  it("reads a cycle of imports once, however its paths are spelt", async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, "kit"));
    writeFileSync(join(folder, "kit/a.lss"), '@import "../kit/./a.lss"; @import "../A.lss"; p { color: #010203 }');
    const { send, show } = await previewHost({ folder });
    expect(await show('<p id="p">x</p>', '@import "kit/a.lss";')).toContain('text 0 0 16 8 #010203 1 "x"');
    expect((await send("rules p")).filter((line) => line.startsWith("rule "))).toEqual(['rule "kit/a.lss" 1 1 "p"']);
  });
});

describe("a file that a request names", () => {
  it("cannot be a folder or a device", async () => {
    const { send } = await previewHost();
    for (const path of [scratchFolder(), devNull, "nul\0byte"]) {
      expect(await send(request("locale", path))).toEqual([request("fail", `locale ${path}: cannot read it`)]);
    }
  });

  it("says when it is too large, in another encoding, or malformed", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "big.po"), "");
    truncateSync(join(folder, "big.po"), 65 * 1024 * 1024);
    writeFileSync(join(folder, "wide.lss"), Buffer.from("\uFEFFp { gap: 1 }", "utf16le"));
    writeFileSync(join(folder, "font.json"), '{"adv": [0.5,]}');
    const { send, show } = await previewHost({ folder });
    expect((await send("locale big.po"))[0]).toContain("over the limit of 64 MB");
    expect(errorsIn(await show("<p/>", '@import "wide.lss";'))[0]).toContain("save it as UTF-8");
    expect((await send("font ."))[0]).toContain("is not valid JSON");
    writeFileSync(join(folder, "font.json"), '{"adv": ["0.5"]}');
    expect((await send("font ."))[0]).toContain("must hold only numbers");
  });
});

describe.each(["__proto__", "constructor", "toString"])("the name %s", (name) => {
  it("works wherever a name can be written", async () => {
    const { send } = await previewHost();
    const xml = `<div><p id="${name}" class="${name}" ${name}="1" on-mount="set ${name} = ${name}(); emit ${name}">{${name}} {o.${name}}</p>
      <each in="{range(1)}" as="${name}" key="${name}"><p>${name}</p></each><${name}/><img src="${name}:${name}"/></div>`;
    const lss = `@keyframes ${name} { from { gap: 1 } } #${name}.${name}[${name}] { --${name}: #010203; color: var(--${name}); animation: ${name} 1s }`;
    await send(
      request("native", name, 5, 5),
      request("atlas", name, name, 1, 1, [name]),
      request("file", name, `msgid "${name}"\nmsgstr "said"`),
    );
    await send(`locale ${name}`, `model ${name} {"${name}": 1, "o": {"${name}": 2}}`, `calls ${name} {"${name}": 3}`);
    expect(await send(request("load", name, xml, lss))).toEqual(["ok"]);
    expect(await send(`show ${name}`, "frame")).toEqual([
      "frame 0",
      'text 0 0 16 24 #010203 1 "1 2"',
      'text 0 20 16 32 #eeeeee 1 "said"',
      `native "${name}" 0 40 5 5`,
      `image atlas "${name}" 0 0 45 24 24 0 0 1 1 #eeeeee 1`,
      "end",
      `call "${name}" "${name}" []`,
      `set "${name}" "${name}" 3`,
      `emit "${name}"`,
      "ok",
    ]);
  });

  it("is unknown wherever it has not been defined", async () => {
    const { send, show } = await previewHost();
    for (const line of [
      name,
      `input ${name} 1`,
      `input key ${name}`,
      `input pad ${name} 1`,
      `show ${name}`,
      `box ${name}`,
    ]) {
      expect((await send(line))[0]).toMatch(/^fail "(?!internal)/);
    }
    const lines = await show(
      `<div>{${name}} &${name};<${name}/><input type="${name}"/></div>`,
      `div:${name} { gap: 1 } div { ${name}: 1; color: ${name} }`,
    );
    expect(errorsIn(lines)).toHaveLength(6);
    expect(textsIn(lines)).toEqual([` &${name};`]);
  });
});
