import { findCases } from "../../../conformance/suite/find-cases.ts";
import { runSuite } from "../../../conformance/suite/run-suite.ts";
import { selectCases } from "../../../conformance/suite/select-cases.ts";

const casesRead = new Map();

/** The files are read once for all the tests that a worker runs. */
export function builtInCases(format, dialect, filter?) {
  if (!casesRead.has(format)) casesRead.set(format, findCases(format));
  return selectCases(casesRead.get(format), { dialect, filter });
}

/** The names of the cases that a target fails. */
export async function failures(cases, target, timeLimitMs = 20_000) {
  const results = await runSuite(cases, target, { timeLimitMs, jobs: 8 });
  return results.filter(({ status }) => status !== "passed").map(({ testCase }) => testCase.name);
}
