import type { Case, Mismatch } from "../../conformance/suite/case.ts";
import { clip } from "../../conformance/suite/clip.ts";
import { findCases } from "../../conformance/suite/find-cases.ts";
import { GAVE_UP } from "../../conformance/suite/patience.ts";
import { twoHosts } from "../../conformance/suite/preview/compare.ts";
import { hostFromCommand, ourHost } from "../../conformance/suite/preview/hosts.ts";
import { transcriptFormat } from "../../conformance/suite/preview/transcript.ts";
import { excerpt } from "../../conformance/suite/report/verdict.ts";
import { runSuite } from "../../conformance/suite/run-suite.ts";
import { selectCases } from "../../conformance/suite/select-cases.ts";
import { ExitStatus } from "../exit-status.ts";
import { type CaseOptions, print, stoppingOnSignals } from "./conformance.ts";

interface CompareOptions extends CaseOptions {
  readonly target: string;
  readonly against?: string;
}

export async function compare(places: readonly string[], options: CompareOptions): Promise<void> {
  const { target, against, dialect } = options;
  const cases = selectCases(findCases(transcriptFormat, places), options);
  const hosts = [hostFromCommand(target), against === undefined ? ourHost(dialect) : hostFromCommand(against)] as const;
  print(`- ${target}\n+ ${against ?? `understudy ui-preview --dialect ${dialect}`}\n\n`);

  const limits = { timeLimitMs: options.timeout * 1000, jobs: options.jobs };
  const results = await stoppingOnSignals(() => runSuite(cases, twoHosts(hosts, printDifferences), limits));
  const count = (wanted: string): number => results.filter(({ status }) => status === wanted).length;
  const untried = count("abandoned") > 0 ? `, ${count("abandoned")} ${GAVE_UP}` : "";
  print(`${count("passed")} alike, ${count("failed")} different${untried}\n`);
  process.exitCode = count("failed") > 0 ? ExitStatus.failed : ExitStatus.success;
}

function printDifferences({ file }: Case, differences: readonly Mismatch[]): void {
  for (const { line, request, got } of differences) {
    print([`${file}:${line}`, `> ${clip(request)}`, ...excerpt(got), "\n"].join("\n"));
  }
}
