import { describe, expect, it } from "vitest";
import { errorsIn, previewHost, textsIn } from "../support/host.ts";

const shown = async (xml: string, lss = "") => (await previewHost()).show(xml, lss);

describe.each([
  "<!DOCTYPE html>",
  "<!doctype html>",
  "<!ELEMENT p ANY>",
  "<![if ie]>",
  "<!>",
  "<!- it's half a comment ->",
  "<!-- <p>it's</p> -->",
  '<?xml version="1.0"?>',
  "<?php it's > 1 ?>",
  "<??>",
])("%s is skipped", (skipped) => {
  it.each([
    ["before the root", `${skipped}<div><p>a</p><p>b</p></div>`, ["a", "b"]],
    ["between elements", `<div><p>a</p>${skipped}<p>b</p></div>`, ["a", "b"]],
    ["among an element's only words", `<p>a${skipped}b</p>`, ["ab"]],
    ["beside an element, where it ends a run", `<div>a${skipped}b<p>c</p></div>`, ["a", "b", "c"]],
  ])("%s", async (_, xml, texts) => {
    const lines = await shown(xml);
    expect([errorsIn(lines), textsIn(lines)]).toEqual([[], texts]);
  });
});

it.each([
  `<p class="a"" w="50">`,
  `<p class="a"' w="50">`,
  `<p " class="a" w="50">`,
  `<p' class="a" w="50">`,
  `<p class="a" w="50"">`,
  `<p class="a" title="<!-- > <?" w="50">`,
])("%s keeps its attributes and what follows it", async (tag) => {
  const lines = await shown(`<row>${tag}one</p><p id="b">it's</p></row>`, ".a { color: red }");
  expect(lines.filter((line) => /^(text|err) /.test(line))).toEqual([
    'text 0 0 16 24 #ff0000 1 "one"',
    `text 50 0 16 32 #eeeeee 1 "it's"`,
  ]);
});

it.each([
  ["<img src=a/b.png>", ["b.png>", "after"]],
  ["<hr / >", [">", "after"]],
])("a loose / closes %s, so what follows is not lost inside it", async (tag, texts) => {
  const lines = await shown(`<div>${tag}<p>after</p></div>`);
  expect([errorsIn(lines).length, textsIn(lines)]).toEqual([1, texts]);
});

it.each([
  `p { --a: it's } p { color: red }`,
  `p { --a: url(x } p { color: red }`,
  `p { --a: \\} p { color: red }`,
  `p { --a: "/*" } */; color: red }`,
  `@media (min-width: 1) { p { color: {1 > 0 ? "red" : 'lime'} } }`,
])("quotes, brackets and backslashes hide nothing in %s", async (lss) => {
  expect(await shown("<p>a</p>", lss)).toContain('text 0 0 16 8 #ff0000 1 "a"');
});
