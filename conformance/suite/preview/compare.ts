import { checkOutput, writeOutput } from "../../../platform/outputs.ts";
import { SetupError } from "../../../platform/setup-error.ts";
import { groupBy } from "../../../protocol/maps.ts";
import { counted } from "../../../protocol/text.ts";
import type { Case, Target, TargetFlags } from "../case.ts";
import { clip } from "../clip.ts";
import { findCases } from "../find-cases.ts";
import { GAVE_UP } from "../give-up.ts";
import { REPORTS } from "../report/files.ts";
import type { Print } from "../report/log.ts";
import { abridge } from "../report/verdict.ts";
import { runSuite } from "../run-suite.ts";
import { type Selection, selectCases } from "../select-cases.ts";
import { unlessAborted } from "../time-limit.ts";
import { differencesOf, type ReplyDifference, signed } from "./differences.ts";
import { hostFromCommand, ourHost } from "./hosts.ts";
import { type HostUnderTest, type StartHost, startingFont, whyNoReply } from "./play-transcript.ts";
import { type Transcript, transcriptFormat } from "./transcript.ts";

export interface CompareOptions extends Selection, TargetFlags {
  readonly target: string;
  readonly against?: string;
  readonly json?: string;
}

interface CaseDifference extends ReplyDifference {
  readonly case: string;
  readonly file: string;
  readonly line: number;
  readonly request: string;
}

const EXAMPLES_OF_A_CAUSE = 3;
const SPEC_IS_NOT_REAL = "The real host departs from --dialect spec in known ways; for it, give engine or latest.\n";

/** These built-in cases hold what the real host is known to do otherwise, or to hang on. */
const isKnownToDiffer = ({ name, header }: Case): boolean =>
  name.startsWith("repairs/") || header.origin === "understudy" || header.origin === "proposal";

/** Sends the cases' requests to two hosts, and reports how their replies differ. It resolves to true if they never do. */
export async function compareHosts(places: readonly string[], options: CompareOptions, print: Print): Promise<boolean> {
  const { target, against, dialect, json } = options;
  const named = findCases(transcriptFormat, places);
  const selected = selectCases(named, options);
  const leftOut = places.length > 0 ? [] : selected.filter(isKnownToDiffer);
  const cases = selected.filter((testCase) => !leftOut.includes(testCase));
  if (cases.length === 0)
    throw new SetupError("no case is selected: all are known to differ; name them to compare them");
  if (json !== undefined)
    checkOutput(
      json,
      REPORTS.json,
      named.map(({ file }) => file),
    );

  const second = against ?? `understudy ui-preview --dialect ${dialect} --no-default-font`;
  print(`- ${target}\n+ ${second}\n${against === undefined && dialect === "spec" ? SPEC_IS_NOT_REAL : ""}\n`);
  const found = new Map<Case, CaseDifference[]>();
  const starts = [hostFromCommand(target), against === undefined ? ourHost(dialect) : hostFromCommand(against)];
  const results = await runSuite(cases, twoHosts(starts, found), {
    timeLimitMs: options.timeout * 1000,
    jobs: options.jobs,
  });

  const causes = byCause(cases.flatMap((testCase) => found.get(testCase) ?? []));
  for (const cause of causes) print(describeCause(cause));
  const count = (wanted: string): number => results.filter(({ status }) => status === wanted).length;
  const [alike, different, untried] = [count("passed"), count("failed"), count("abandoned")];
  if (leftOut.length > 0) print(`Left out, as the real host is known to differ or hang: ${leftOut.length}\n`);
  print(`${alike} alike, ${different} different${untried > 0 ? `, ${untried} ${GAVE_UP}` : ""}\n`);
  if (json !== undefined) {
    const totals = { alike, different, untried, leftOut: leftOut.map(({ name }) => name) };
    const report = { protocol: "ui-preview", dialect, hosts: [target, second], ...totals, causes };
    writeOutput(json, `${JSON.stringify(report, null, 2)}\n`);
  }
  return different === 0;
}

/** A case fails if the two hosts' replies differ, and the differences go into `found`. Its expectations play no part. */
function twoHosts(starts: readonly StartHost[], found: Map<Case, CaseDifference[]>): Target<Transcript> {
  return {
    async play(testCase, timeUp) {
      const hosts = await Promise.all(starts.map((start) => start(testCase.script)));
      try {
        const differences = await playOnBoth(hosts, testCase, timeUp);
        found.set(testCase, differences);
        return differences[0] && { ...differences[0], expected: "the same reply", got: differences[0].lines };
      } finally {
        await Promise.all(hosts.map((host) => host.stop?.()));
      }
    },
  };
}

async function playOnBoth(hosts: readonly HostUnderTest[], testCase: Case<Transcript>, timeUp: AbortSignal) {
  const differences: CaseDifference[] = [];
  for (const { request, line } of testCase.script.exchanges) {
    const place = { case: testCase.name, file: testCase.file, line, request };
    const silent = new Set<HostUnderTest>();
    const replyOf = (host: HostUnderTest): Promise<string[]> =>
      unlessAborted(timeUp, host.ask(request)).catch((error) => {
        silent.add(host);
        return whyNoReply(host, error, timeUp).map((why, index) => (index === 0 ? `(no reply: ${why})` : why));
      });
    const [first = [], second = []] = await Promise.all(hosts.map(replyOf));
    // Two hosts that both fail to reply have not been shown to agree.
    if (silent.size > 0) return [...differences, { ...place, cause: "no reply", lines: signed(first, second) }];
    for (const difference of differencesOf(request, first, second)) differences.push({ ...place, ...difference });
  }
  if (differences.length === 0) return differences;
  const [font, otherFont] = await Promise.all(hosts.map((host) => startingFont(host, testCase.script, timeUp)));
  if (Boolean(font) === Boolean(otherFont)) return differences;
  const cause = `only the ${font ? "first" : "second"} host started with a font; give it --no-default-font`;
  return differences.map((difference) => ({ ...difference, cause }));
}

/** The cause that shows in the most cases comes first. */
function byCause(differences: readonly CaseDifference[]) {
  return [...groupBy(differences, ({ cause }) => cause)]
    .map(([cause, own]) => {
      const cases = [...new Set(own.map((difference) => difference.case))];
      return {
        cause,
        cases,
        differences: own.map(({ cause: _, ...rest }) => ({ ...rest, lines: abridge(rest.lines) })),
      };
    })
    .sort((one, other) => other.cases.length - one.cases.length);
}

/** The examples are each case's first difference of this cause, since later ones often follow from it. */
function describeCause({ cause, cases, differences }: ReturnType<typeof byCause>[number]): string {
  const examples = cases
    .slice(0, EXAMPLES_OF_A_CAUSE)
    .flatMap((name) => differences.find((difference) => difference.case === name) ?? [])
    .map(({ file, line, request, lines }) => [`${file}:${line}`, `> ${clip(request)}`, ...lines, "\n"].join("\n"));
  const times = differences.length === 1 ? "once" : `${differences.length} times`;
  return `== ${clip(cause)} (${times}, in ${counted(cases.length, "case")})\n\n${examples.join("")}`;
}
