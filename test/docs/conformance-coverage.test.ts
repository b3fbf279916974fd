import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { findCases } from "../../conformance/suite/find-cases.ts";
import { transcriptFormat } from "../../conformance/suite/preview/transcript.ts";
import { robotScriptFormat } from "../../conformance/suite/robot/read-script.ts";
import { PREVIEW_CONTENTS, ROBOT_CONTENTS } from "../conformance/support/contents.ts";

const SUITES = [
  { protocol: "ui-preview", cases: findCases(transcriptFormat), ...PREVIEW_CONTENTS },
  { protocol: "robot", cases: findCases(robotScriptFormat), ...ROBOT_CONTENTS },
].map((suite) => ({
  ...suite,
  cases: suite.cases.map((each) => ({ ...each, text: readFileSync(each.file, "utf8") })),
}));

const holdsIn = (dialect) => (testCase) => testCase.header.dialects.includes(dialect);
const fromDocument = ({ header }) => header.origin === "document";

/** A case of the `spec` dialect that shows each term, one taken from the document if there is one. */
function witnesses(cases, [terms, patternFor]) {
  const inSpec = cases.filter(holdsIn("spec"));
  const candidates = [...inSpec.filter(fromDocument), ...inSpec];
  return terms.map((term) => [term, candidates.find(({ text }) => new RegExp(patternFor(term), "m").test(text))]);
}

describe.each(SUITES)("the $protocol cases", ({ cases, sections, terms }) => {
  it("each have a title, an origin and sections that exist", () => {
    const isWhole = ({ header }) =>
      header.title && header.origin && header.sections.length > 0 && header.sections.every((s) => sections.includes(s));
    expect(cases.filter((testCase) => !isWhole(testCase)).map(({ name }) => name)).toEqual([]);
  });

  it("cover every section in the spec dialect", () => {
    const cited = cases.filter(holdsIn("spec")).flatMap(({ header }) => header.sections);
    expect(sections.filter((section) => !cited.includes(section))).toEqual([]);
  });

  it.each(Object.keys(terms))("cover all of: %s", (kind) => {
    expect(witnesses(cases, terms[kind]).filter(([, witness]) => !witness)).toEqual([]);
  });
});

const INTRODUCTION = `# What the conformance suite covers

This page is generated from the cases by \`npm run docs\`. [The conformance suite](conformance.md) says how to run them.
Their expectations are model-written, from the protocol documents and from reading the engines' source. No real engine
was run. After each case's name come the dialects it holds in and the origin of its expectations.

The suite does not judge what cannot be seen from outside a running target, or depends on how it is started:

- **ui-preview:** the \`--font\` argument and its complaint on stderr; that no other file is read or written; how a
  studio paints the lines.
- **Robot API:** being switched off without \`-ROBOT\`; the lengths of the polling intervals, which a virtual clock does
  not keep; which of LF and CRLF is native to the game's machine; the physical mouse and keyboard; the console and the
  engine's own hot keys; what a shutdown releases.
`;

function page({ protocol, cases, sections, terms }) {
  const link = ({ name }) => `[${name}](../conformance/cases/${protocol}/${name}.txt)`;
  const count = (test) => cases.filter(test).length;
  const row = (testCase) => {
    const { title, dialects, origin } = testCase.header;
    return `- ${link(testCase)} (${dialects.join(" and ")}; ${origin}): ${title.replace(/[<*\\]/g, "\\$&")}`;
  };
  return [
    `## ${protocol}\n`,
    `${cases.length} cases: ${count(holdsIn("spec"))} hold in \`spec\` and ${count(holdsIn("engine"))} in \`engine\`.\n`,
    ...sections.flatMap((section) => [
      `### ${section}\n`,
      ...cases.filter(({ header }) => header.sections.includes(section)).map(row),
      "",
    ]),
    ...Object.entries(terms).flatMap(([kind, list]) => [
      `### Index: ${kind.toLowerCase()}\n\nOne case for each that holds in \`spec\`.\n`,
      ...witnesses(cases, list).map(([term, witness]) => `- \`${term}\`: ${link(witness)}`),
      "",
    ]),
  ].join("\n");
}

it("is the manual's coverage page", async () => {
  await expect([INTRODUCTION, ...SUITES.map(page)].join("\n")).toMatchFileSnapshot(
    "../../docs/conformance-coverage.md",
  );
});
