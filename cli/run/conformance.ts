import { constants } from "node:os";
import type { Case, CaseFormat, Target } from "../../conformance/suite/case.ts";
import { findCases } from "../../conformance/suite/find-cases.ts";
import { readKnownFailures, staleEntries } from "../../conformance/suite/known-failures.ts";
import { REPORTS } from "../../conformance/suite/report/files.ts";
import { closingLine, logEntry } from "../../conformance/suite/report/log.ts";
import { tally, type Verdict, verdictOn, verdictOnStale } from "../../conformance/suite/report/verdict.ts";
import { runSuite } from "../../conformance/suite/run-suite.ts";
import { type Selection, selectCases } from "../../conformance/suite/select-cases.ts";
import { readText } from "../../platform/disk.ts";
import { checkOutput, writeOutput } from "../../platform/outputs.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { ExitStatus } from "../exit-status.ts";

export interface CaseOptions extends Selection {
  readonly timeout: number;
  readonly jobs: number;
}

export interface JudgeOptions extends CaseOptions {
  readonly target?: string;
  readonly dir?: string;
  readonly disturb?: boolean;
  readonly app?: string;
  readonly list?: boolean;
  readonly knownFailures?: string;
  readonly junit?: string;
  readonly json?: string;
  readonly quiet?: boolean;
}

/** What `conformance ui-preview` and `conformance robot` have in common. */
export async function judge<Script>(
  format: CaseFormat<Script>,
  places: readonly string[],
  options: JudgeOptions,
  makeTarget: () => Promise<Target<Script>>,
): Promise<void> {
  const all = findCases(format, places, options.knownFailures);
  const cases = selectCases(all, options);
  if (options.list) {
    const width = cases.reduce((widest, { name }) => Math.max(widest, name.length), 0);
    for (const { name, header } of cases) print(`${`${name.padEnd(width)}  ${header.title}`.trimEnd()}\n`);
    return;
  }
  const file = options.knownFailures;
  const knownFailures = file === undefined ? [] : readKnownFailures(readText(file), file);
  const reports = (["junit", "json"] as const).flatMap((option) => {
    const path = options[option];
    return path === undefined ? [] : [{ path, ...REPORTS[option] }];
  });
  const used = [...all.map((testCase) => testCase.file), ...(file === undefined ? [] : [file])];
  for (const report of reports) {
    checkOutput(report.path, report, used);
    used.push(report.path);
  }
  const startedAt = new Date();
  const target = await makeTarget();
  if (cases.every((testCase) => target.skips?.(testCase) !== undefined)) {
    throw new SetupError(`no case is selected: each would be skipped, as ${target.skips?.(cases[0] as Case<Script>)}`);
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
  const results = await stoppingOnSignals(() =>
    runSuite(cases, target, {
      timeLimitMs: options.timeout * 1000,
      jobs: options.jobs,
      knownFailures,
      onResult: (result) => log(verdictOn(result, rerun)),
    }),
  );
  for (const verdict of stale) log(verdict);

  const verdicts = [...results.map((result) => verdictOn(result, rerun)), ...stale];
  print(closingLine(verdicts));
  const run = { protocol: format.protocol, dialect: options.dialect, verdicts, startedAt };
  for (const { path, write } of reports) writeOutput(path, write(run));
  process.exitCode = tally(verdicts).failed > 0 ? ExitStatus.failed : ExitStatus.success;
}

/** The reader of the log has gone, as in `| head`. The run was not finished, so it is no success. */
const stopQuietly = (): never => process.exit(ExitStatus.failed);

export function print(text: string): void {
  process.stdout.off("error", stopQuietly).on("error", stopQuietly).write(text);
}

/** Targets run in process groups of their own, which a Ctrl+C does not reach; they are ended when we exit. */
export async function stoppingOnSignals<T>(work: () => Promise<T>): Promise<T> {
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  const exit = (signal: (typeof signals)[number]): never => process.exit(128 + constants.signals[signal]);
  for (const signal of signals) process.on(signal, exit);
  try {
    return await work();
  } finally {
    for (const signal of signals) process.off(signal, exit);
  }
}

function rerunCommand(protocol: string, { name }: Case, options: JudgeOptions): string {
  const flags = (["dialect", "target", "dir", "app", "timeout"] as const).flatMap((flag) =>
    options[flag] === undefined ? [] : [`--${flag}`, String(options[flag])],
  );
  if (options.disturb) flags.push("--disturb");
  return ["understudy", "conformance", protocol, ...flags, name.replace(/^-/, "./-")].map(shellWord).join(" ");
}

function shellWord(word: string): string {
  if (/^[\w./:@+-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word.replaceAll('"', '\\"')}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
