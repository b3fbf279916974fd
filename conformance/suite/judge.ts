import { readText } from "../../platform/disk.ts";
import { checkOutput, writeOutput } from "../../platform/outputs.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { Case, CaseFormat, Target, TargetOptions } from "./case.ts";
import { findCases } from "./find-cases.ts";
import { readKnownFailures, staleEntries } from "./known-failures.ts";
import { REPORTS } from "./report/files.ts";
import { caseList, closingLine, logEntry, type Print, rerunCommand } from "./report/log.ts";
import { tally, type Verdict, verdictOn, verdictOnStale } from "./report/verdict.ts";
import { runSuite } from "./run-suite.ts";
import { type Selection, selectCases } from "./select-cases.ts";

export interface JudgeOptions extends Selection, TargetOptions {
  readonly list?: boolean;
  readonly knownFailures?: string;
  readonly junit?: string;
  readonly json?: string;
  readonly quiet?: boolean;
}

/** Plays the cases that `places` name on a target, prints the log and writes the reports. It resolves to true if none failed. */
export async function judge<Script>(
  format: CaseFormat<Script>,
  places: readonly string[],
  options: JudgeOptions,
  makeTarget: () => Promise<Target<Script>>,
  print: Print,
): Promise<boolean> {
  const all = findCases(format, places, options.knownFailures);
  const cases = selectCases(all, options);
  if (options.list) {
    print(caseList(cases));
    return true;
  }
  const file = options.knownFailures;
  const knownFailures = file === undefined ? [] : readKnownFailures(readText(file), file);
  const reports = checkedReports(options, all);
  const startedAt = new Date();
  const target = await makeTarget();
  const [firstSkip, ...otherSkips] = cases.map((testCase) => target.skips?.(testCase));
  if (firstSkip !== undefined && !otherSkips.includes(undefined)) {
    throw new SetupError(`no case is selected: each would be skipped, as ${firstSkip}`);
  }

  // Running a few cases by name does not make the lines about the other built-in ones stale.
  const unmatched = staleEntries(knownFailures, all);
  const stale = (unmatched.length > 0 ? staleEntries(unmatched, findCases(format)) : []).map(verdictOnStale);
  const total = String(cases.length + stale.length);
  let logged = 0;
  const log = (verdict: Verdict): void => {
    const progress = `[${String(++logged).padStart(total.length)}/${total}]`;
    if (!options.quiet || verdict.counts === "failed") print(logEntry(verdict, progress));
  };
  const rerun = (testCase: Case): string => rerunCommand(format.protocol, testCase, options);
  const results = await runSuite(cases, target, {
    timeLimitMs: options.timeout * 1000,
    jobs: options.jobs,
    knownFailures,
    onResult: (result) => log(verdictOn(result, rerun)),
  });
  for (const verdict of stale) log(verdict);

  const verdicts = [...results.map((result) => verdictOn(result, rerun)), ...stale];
  print(closingLine(verdicts));
  const run = { protocol: format.protocol, dialect: options.dialect, verdicts, startedAt };
  for (const { path, write } of reports) writeOutput(path, write(run));
  return tally(verdicts).failed === 0;
}

/** The reports that were asked for. One that would destroy a file is refused before any case is played. */
function checkedReports(options: JudgeOptions, cases: readonly Case[]) {
  const used = [...cases.map(({ file }) => file), options.knownFailures ?? []].flat();
  return (["junit", "json"] as const).flatMap((option) => {
    const path = options[option];
    if (path === undefined) return [];
    checkOutput(path, REPORTS[option], used);
    used.push(path);
    return [{ path, write: REPORTS[option].write }];
  });
}
