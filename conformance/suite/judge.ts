import { existsSync } from "node:fs";
import { readText } from "../../platform/disk.ts";
import { checkOutput, writeOutput } from "../../platform/outputs.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { Case, CaseFormat, Target, TargetFlags } from "./case.ts";
import { findCases } from "./find-cases.ts";
import { type KnownFailure, readKnownFailures, updatedList } from "./known-failures.ts";
import { coverageReport } from "./report/coverage.ts";
import { REPORTS } from "./report/files.ts";
import { caseList, closingLine, groupSummary, logEntry, type Print, rerunCommand } from "./report/log.ts";
import { tally, type Verdict, verdictOn, verdictOnStale } from "./report/verdict.ts";
import { type CaseResult, runSuite } from "./run-suite.ts";
import { type Selection, selectCases } from "./select-cases.ts";

export interface JudgeOptions extends Selection, TargetFlags {
  readonly list?: boolean;
  readonly coverage?: boolean;
  readonly knownFailures?: string;
  readonly updateKnownFailures?: boolean;
  readonly junit?: string;
  readonly json?: string;
  readonly quiet?: boolean;
}

/** Plays the cases that `places` name on a target, prints the log and writes the reports. It resolves to true for a success. */
export async function judge<Script>(
  format: CaseFormat<Script>,
  places: readonly string[],
  options: JudgeOptions,
  makeTarget: () => Promise<Target<Script>>,
  print: Print,
): Promise<boolean> {
  const { dialect, knownFailures: file, quiet } = options;
  const named = findCases(format, places, file);
  const cases = selectCases(named, options);
  if (options.list || options.coverage) {
    print(options.list ? caseList(cases) : coverageReport(format, cases));
    return true;
  }
  const list = textOfKnownFailures(options);
  const knownFailures = file ? readKnownFailures(list, file, { dialect, named, builtIn: findCases(format) }) : [];
  const reports = checkedReports(options, named);
  const startedAt = new Date();
  const target = await makeTarget();
  const [firstSkip, ...otherSkips] = cases.map((testCase) => target.skips?.(testCase));
  if (firstSkip !== undefined && !otherSkips.includes(undefined)) {
    throw new SetupError(`no case is selected: each would be skipped, as ${firstSkip}`);
  }

  const total = String(cases.length);
  let ended = 0;
  const verdictFor = (result: CaseResult) => verdictOn(result, rerunCommand(format.protocol, result.testCase, options));
  const results = await runSuite(cases, target, {
    timeLimitMs: options.timeout * 1000,
    jobs: options.jobs,
    knownFailures,
    onResult(result) {
      const verdict = verdictFor(result);
      const progress = `[${String(++ended).padStart(total.length)}/${total}] `;
      if (!quiet || verdict.counts === "failed") print(logEntry(verdict, progress));
    },
  });
  const stale = staleEntries(knownFailures, results);
  for (const entry of stale) print(logEntry(verdictOnStale(entry)));

  const verdicts = [...results.map(verdictFor), ...stale.map(verdictOnStale)];
  const passed = tally(verdicts).failed === 0;
  if (!quiet || !passed) print(groupSummary(verdicts));
  const updated = options.updateKnownFailures && file && updateKnownFailures(file, verdicts, stale, print);
  print(closingLine(verdicts));
  for (const { path, write } of reports) {
    writeOutput(path, write({ protocol: format.protocol, dialect, verdicts, startedAt }));
  }
  return passed || updated === true;
}

function textOfKnownFailures({ knownFailures: file, updateKnownFailures: update }: JudgeOptions): string {
  if (update && !file) throw new SetupError("--update-known-failures needs --known-failures FILE, the list to update");
  return file === undefined || (update && !existsSync(file)) ? "" : readText(file);
}

/** The lines that match no case, and the globs whose cases have all been played and have all passed. */
function staleEntries(entries: readonly KnownFailure[], results: readonly CaseResult[]): KnownFailure[] {
  const passed = new Set(results.filter(({ status }) => status === "passed").map(({ testCase }) => testCase.name));
  return entries.filter(
    ({ matchesNothing, names }) => matchesNothing || (names.length > 0 && names.every((name) => passed.has(name))),
  );
}

/** Makes the list agree with this run, and says whether it could. */
function updateKnownFailures(file: string, verdicts: Verdict[], stale: KnownFailure[], print: Print) {
  if (verdicts.some(({ result }) => result?.status === "abandoned")) {
    print(`${file} is left as it was, since some cases were not tried\n`);
    return false;
  }
  const failures = verdicts.filter(({ result }) => result?.status === "failed");
  const mended = verdicts.flatMap(({ result }) => (result?.status === "unexpected-pass" ? result.known : []));
  // Another shard, or the user, may have changed the list since this run read it.
  const list = existsSync(file) ? readText(file) : "";
  writeOutput(file, updatedList(list, [...stale, ...mended], failures));
  print(`${file}: ${failures.length} added, ${stale.length + mended.length} removed\n`);
  return true;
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
