import { describe, expect, it } from "vitest";
import { understudy } from "../support/bins.ts";
import { request } from "../support/host.ts";

const load = (xml: string, lss = "") => request("load", "A", xml, lss);
const shown = (xml: string, lss = "") => [load(xml, lss), "show A", "frame"];
const loop = (count: number, inside: string) => `<each in="{range(${count})}">${inside}</each>`;
const many = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index)).join("");
const withText = (s: string, xml: string, lss = "") => [request("model", "A", { s }), ...shown(xml, lss)];

const PIECES = "over the limit of 1000000 attributes, declarations, selector parts and expression tokens";
const WORK = "too much work for one frame";
const ROWS = loop(190_000, "<p/>");

// Each is a function, so that only one of these large inputs exists at a time.
const REFUSED = {
  selectors: [() => shown("<p/>", `${"p,".repeat(3e6)}p{w:1}`), "over the limit of 200000 rules"],
  "parts of a selector": [() => shown("<p/>", `p${"[a]".repeat(5e6)}{w:1}`), PIECES],
  keyframes: [
    () =>
      shown(
        "<p/>",
        many(5e5, (index) => `@keyframes k${index}{to{w:1}}`),
      ),
    PIECES,
  ],
  declarations: [() => shown("<p/>", `p{${"w:1;".repeat(3_999_999)}}`), PIECES],
  "declarations across imports": [
    () => [request("file", "a.lss", `p{${"w:1;".repeat(4e5)}}`), ...shown("<p/>", '@import "a.lss";'.repeat(3))],
    PIECES,
  ],
  holes: [() => shown(`<p>${"{a}".repeat(5e6)}</p>`), PIECES],
  attributes: [() => shown(`<p${" a".repeat(7e6)}/>`), PIECES],
  statements: [() => shown(`<p on-click="${"a;".repeat(7e6)}"/>`), PIECES],
  "runs of words": [() => shown(`<div><hr/>${"a<!>".repeat(3.9e6)}</div>`), PIECES],
  "names bound in a loop": [() => shown(loop(190_000, `<let${many(500, (n) => ` a${n}`)}/><p/>`)), WORK],
  "names to search through": [() => shown(`<div>${'<let a="{b}"/>'.repeat(150_000)}</div>`), WORK],
  "tags that make nothing": [() => shown(loop(190_000, `<p/>${"<fragment/>".repeat(500)}`)), WORK],
  instances: [
    () => [
      request("load", "B", "<p/>", ""),
      request("load", "B", '<fragment><if test="{n}"><B n="{n - 1}"/></if><else><p/></else></fragment>', ""),
      ...shown(loop(190_000, '<B n="200"/>')),
    ],
    WORK,
  ],
  "classes of each element": [() => withText("ab ".repeat(1e5), loop(190_000, '<p class="{s}"/>')), WORK],
  "long keys": [() => withText("x".repeat(1e6), '<each in="{range(9999)}" key="{s}"><p/></each>'), WORK],
  "stops of each gradient": [
    () => shown(loop(190_000, '<p w="{item}"/>'), `p { bg: linear-gradient(${"red,".repeat(1e4)}red) }`),
    WORK,
  ],
  "long variables": [() => withText("x".repeat(1e6), loop(9999, '<p w="{item}"/>'), "p { --a: {s} }"), WORK],
  "rules under @media": [() => shown(ROWS, `@media (max-width: 1) {${"p:nth-child(2){w:1}".repeat(1e5)}}`), WORK],
  "stops of an animation": [() => shown(ROWS, `p { animation: a 1s } @keyframes a {${"to{}".repeat(4e5)}}`), WORK],
};

const ACCEPTED = {
  attributes: () => load(`<p${" ab".repeat(999_000)}/>`),
  declarations: () => load("<p/>", `p{${"ab:1px;".repeat(999_000)}}`),
  holes: () => load(`<p>${"{a}-".repeat(499_000)}</p>`),
  actions: () => load(`<p${many(499_000, (index) => ` on-${index}`)}/>`),
};

function answersTo(lines: string[]) {
  const input = [...lines, request("load", "Z", "<p>alive</p>", ""), "show Z", "frame"].join("\n");
  const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=1024" };
  const { status, stdout } = understudy(["ui-preview"], { input, env });
  expect([status, stdout.slice(-16)]).toEqual([0, ' "alive"\nend\nok\n']);
  return stdout;
}

describe("under a 1 GB heap", () => {
  it.each(Object.entries(REFUSED))("too many %s are refused by name", (_, [lines, refusal]) => {
    expect(answersTo(lines()).includes(refusal)).toBe(true);
  });

  it.each(Object.entries(ACCEPTED))("a class with the most %s can be loaded and replaced", (_, line) => {
    expect(answersTo([line(), "show A", "frame", line().replace("p{", "b{")]).includes("over the limit")).toBe(false);
  });
});
