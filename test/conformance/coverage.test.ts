import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { findCases } from "../../conformance/suite/find-cases.ts";
import { transcriptFormat } from "../../conformance/suite/preview/transcript.ts";
import { robotScriptFormat } from "../../conformance/suite/robot/read-script.ts";
import { PREVIEW_CONTENTS, ROBOT_CONTENTS } from "./support/contents.ts";

const SUITES = [
  {
    protocol: "ui-preview",
    sections: transcriptFormat.sections,
    cases: findCases(transcriptFormat),
    ...PREVIEW_CONTENTS,
  },
  { protocol: "robot", sections: robotScriptFormat.sections, cases: findCases(robotScriptFormat), ...ROBOT_CONTENTS },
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
