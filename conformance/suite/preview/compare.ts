import type { Case, Mismatch, Target, TargetOptions } from "../case.ts";
import { clip } from "../clip.ts";
import { findCases } from "../find-cases.ts";
import { GAVE_UP } from "../give-up.ts";
import type { Print } from "../report/log.ts";
import { excerpt } from "../report/verdict.ts";
import { runSuite } from "../run-suite.ts";
import { type Selection, selectCases } from "../select-cases.ts";
import { before } from "../time-limit.ts";
import { hostFromCommand, ourHost } from "./hosts.ts";
import { type HostSession, type StartHost, whyNoReply } from "./play-transcript.ts";
import { type Transcript, transcriptFormat } from "./transcript.ts";

export interface CompareOptions extends Selection, TargetOptions {
  readonly target: string;
  readonly against?: string;
}

export async function compareHosts(places: readonly string[], options: CompareOptions, print: Print): Promise<boolean> {
  const { target, against, dialect } = options;
  const cases = selectCases(findCases(transcriptFormat, places), options);
  const hosts = [hostFromCommand(target), against === undefined ? ourHost(dialect) : hostFromCommand(against)] as const;
  print(`- ${target}\n+ ${against ?? `understudy ui-preview --dialect ${dialect}`}\n\n`);
  const both = twoHosts(hosts, ({ file }, differences) => {
    for (const { line, request, got } of differences) {
      print([`${file}:${line}`, `> ${clip(request)}`, ...excerpt(got), "\n"].join("\n"));
    }
  });
  const results = await runSuite(cases, both, { timeLimitMs: options.timeout * 1000, jobs: options.jobs });
  const count = (wanted: string): number => results.filter(({ status }) => status === wanted).length;
  const untried = count("abandoned") > 0 ? `, ${count("abandoned")} ${GAVE_UP}` : "";
  print(`${count("passed")} alike, ${count("failed")} different${untried}\n`);
  return count("failed") === 0;
}

/**
 * Sends a case's requests to two hosts, and fails it if their replies differ. Its expectations play no part. In each
 * difference, the lines that only the first host wrote come after `- `, and those that only the second did after `+ `.
 */
function twoHosts(
  starts: readonly [StartHost, StartHost],
  onDifferences: (testCase: Case, differences: readonly Mismatch[]) => void,
): Target<Transcript> {
  return {
    async play(testCase, timeUp) {
      const hosts = await Promise.all(starts.map((start) => start(testCase.script)));
      try {
        const differences = await differencesOf(hosts, testCase.script, timeUp);
        onDifferences(testCase, differences);
        return differences[0];
      } finally {
        await Promise.all(hosts.map((host) => host.stop?.()));
      }
    },
  };
}

async function differencesOf(hosts: readonly HostSession[], { exchanges }: Transcript, timeUp: AbortSignal) {
  const differences: Mismatch[] = [];
  for (const { request, line } of exchanges) {
    let broken = false;
    const replyOf = (host: HostSession): Promise<string[]> =>
      before(timeUp, host.ask(request)).catch((error) => {
        broken = true;
        return whyNoReply(host, error, timeUp).map((why, index) => (index === 0 ? `(no reply: ${why})` : why));
      });
    const [first = [], second = []] = await Promise.all(hosts.map(replyOf));
    // Two hosts that both fail to reply have not been shown to agree.
    const got = broken ? signed(first, second) : changedLines(first, second);
    if (got.length > 0) differences.push({ request, line, expected: "the same reply", got });
    if (broken) break;
  }
  return differences;
}

const signed = (first: readonly string[], second: readonly string[]): string[] => [
  ...first.map((line) => `- ${line}`),
  ...second.map((line) => `+ ${line}`),
];

/** Replies of one length are paired line by line; otherwise the part between their common start and end is given. */
function changedLines(first: readonly string[], second: readonly string[]): string[] {
  if (first.length === second.length) {
    return first.flatMap((line, at) => (line === second[at] ? [] : signed([line], second.slice(at, at + 1))));
  }
  const shorter = Math.min(first.length, second.length);
  let start = 0;
  while (start < shorter && first[start] === second[start]) start++;
  let end = 0;
  while (start + end < shorter && first.at(-1 - end) === second.at(-1 - end)) end++;
  return signed(first.slice(start, first.length - end), second.slice(start, second.length - end));
}
