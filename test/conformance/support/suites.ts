import { findCases } from "../../../conformance/suite/find-cases.ts";
import { runSuite } from "../../../conformance/suite/run-suite.ts";
import { selectCases } from "../../../conformance/suite/select-cases.ts";

export const builtInCases = (format, dialect, filter?) => selectCases(findCases(format), { dialect, filter });

/** The names of the cases that a target fails. */
export async function failures(cases, target, timeLimitMs = 20_000) {
  const results = await runSuite(cases, target, { timeLimitMs, jobs: 8 });
  return results.filter(({ status }) => status !== "passed").map(({ testCase }) => testCase.name);
}
