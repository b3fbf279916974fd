import { describe, expect, it } from "vitest";
import { understudy } from "../support/bins.ts";
import { request } from "../support/host.ts";

const nested = (open: string, inside: string, close: string, depth: number) =>
  open.repeat(depth) + inside + close.repeat(depth);
const shown = (xml: string, lss = "") => [request("load", "A", xml, lss), "show A", "frame"];
const loop = (count: number, inside: string) => `<each in="{range(${count})}">${inside}</each>`;
const importChain = (count: number, imports: (next: number) => string) =>
  Array.from({ length: count }, (_, index) =>
    request("file", `${index}.lss`, index + 1 < count ? imports(index + 1) : "p { gap: 1 }"),
  );

const times = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index));
const locale = (entries: string[]) => [request("file", "a.po", entries.join("\n")), "locale a.po"];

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
    "over the limit of 1000000 lists and objects",
  ],
  "millions of JSON decimals": [[`model A {"a": [${"0.5,".repeat(3_000_000)}1]}`], "over the limit of 3000000 values"],
  "a million .po patterns": [
    locale(times(1_200_000, (index) => `msgid "a{1}${index}"\nmsgstr "b"`)),
    "over the limit of 200000 entries",
  ],
  "a long .po entry": [
    locale([`msgid "a"\nmsgstr "${"b".repeat(40_000_000)}"`]),
    "over the limit of 8000000 characters",
  ],
  "very many patterns that every text is tried against": [
    [...locale(times(20_000, (index) => `msgid "{${index}}x"\nmsgstr "b"`)), ...shown(loop(100_000, "<p>x{item}</p>"))],
    "too much work for one frame",
  ],
  "a translation that repeats a long text": [
    [
      ...locale([`msgid "says {1}"\nmsgstr "${"{1}".repeat(100_000)}"`]),
      ...shown(`<p>says ${"x".repeat(100_000)}</p>`),
    ],
    "a text is over the limit",
  ],
  "many large models": [
    times(5, (index) => `model M${index} {"a": [${"{},".repeat(450_000)}1]}`),
    "over the limit of 384 MB",
  ],
  "many large templates": [
    times(12, (index) => request("load", `C${index}`, "<p/>".repeat(199_000), "")),
    "over the limit of 384 MB",
  ],
  "a long picture path in very many draw lines": [
    shown(loop(10_000, `<img src="${"x".repeat(100_000)}"/>`)),
    "the reply is over the limit",
  ],
  "a long id in very many tree lines": [
    [...shown(loop(100_000, `<hr id="${"x".repeat(100_000)}"/>`)), "tree"],
    "the reply is over the limit",
  ],
  "a long name that is emitted again and again": [
    shown(loop(100_000, `<p on-mount="emit ${"x".repeat(100_000)}"/>`)),
    "characters of events",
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
      stdout.split("\n").some((line) => /^(err |fail ")/.test(line) && line.includes(refusal)),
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

  it("keeps no old request alive through the rows of a model that have not changed since", () => {
    const model = (changed: number) =>
      request("model", "A", {
        padding: "x".repeat(1_000_000),
        rows: times(80, (row) => [`row ${row} is ${row < changed ? "new" : "old"} now`]),
      });
    const input = [...Array.from({ length: 80 }, (_, changed) => model(changed)), "hello"].join("\n");
    const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=48" };
    expect(understudy(["ui-preview"], { input, env }).status).toBe(0);
  });

  it("keeps no replaced model alive through lint", () => {
    const big = (index: number) => request("model", `ALongClassName${index}`, { padding: "x".repeat(1_000_000) });
    const input = times(80, (index) => `${big(index)}\nmodel ALongClassName${index} {}`).join("\n");
    const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=48" };
    expect(understudy(["ui-preview", "--lint", "warn"], { input, env }).status).toBe(0);
  });

  it("replaces the largest model", () => {
    const model = (seed: number) => `model A {"a": [${`{"x": ${seed}.5, "y": 0.5},`.repeat(990_000)}1]}`;
    const input = [model(1), model(2), ...shown("<p>{len(a)}</p>")].join("\n");
    const { status, stdout } = understudy(["ui-preview"], { input, env: SMALL_HEAP });
    expect([status, stdout.slice(-16)]).toEqual([0, '"990001"\nend\nok\n']);
  });
});
