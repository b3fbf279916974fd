import pLimit from "p-limit";
import { clip } from "../../conformance/suite/clip.ts";
import { findCases } from "../../conformance/suite/find-cases.ts";
import { compareHosts } from "../../conformance/suite/preview/compare.ts";
import { hostFromCommand, ourHost } from "../../conformance/suite/preview/hosts.ts";
import { transcriptFormat } from "../../conformance/suite/preview/transcript.ts";
import { excerpt } from "../../conformance/suite/report/verdict.ts";
import { selectCases } from "../../conformance/suite/select-cases.ts";
import { withTimeLimit } from "../../conformance/suite/time-limit.ts";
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

  let differing = 0;
  await stoppingOnSignals(() =>
    pLimit(options.jobs).map(cases, async (testCase) => {
      const found = await withTimeLimit(options.timeout * 1000, (timeUp) => compareHosts(testCase, hosts, timeUp));
      if (found.length > 0) differing++;
      for (const { exchange, lines } of found) {
        print([`${testCase.file}:${exchange.line}`, `> ${clip(exchange.request)}`, ...excerpt(lines), "\n"].join("\n"));
      }
    }),
  );
  print(`${cases.length - differing} alike, ${differing} different\n`);
  process.exitCode = differing > 0 ? ExitStatus.failed : ExitStatus.success;
}
