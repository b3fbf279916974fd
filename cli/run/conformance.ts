import { findCases } from "../../conformance/suite/find-cases.ts";
import { type JudgeOptions, judge } from "../../conformance/suite/judge.ts";
import { type CompareOptions, compareHosts } from "../../conformance/suite/preview/compare.ts";
import { hostToJudge } from "../../conformance/suite/preview/hosts.ts";
import { hostTarget } from "../../conformance/suite/preview/play-transcript.ts";
import { recordExchanges, startRecording } from "../../conformance/suite/preview/record.ts";
import { transcriptFormat } from "../../conformance/suite/preview/transcript.ts";
import { coverageReport } from "../../conformance/suite/report/coverage.ts";
import { gameToJudge } from "../../conformance/suite/robot/games.ts";
import { robotScriptFormat } from "../../conformance/suite/robot/read-script.ts";
import { processStreams } from "../../kit/serve/stdio.ts";
import { exitingOnSignals } from "../../platform/signals.ts";
import { ExitStatus } from "../exit-status.ts";

export function judgeHost(places: readonly string[], options: JudgeOptions): Promise<void> {
  return run(() => judge(transcriptFormat, places, options, async () => hostTarget(await hostToJudge(options)), print));
}

export function judgeGame(places: readonly string[], options: JudgeOptions): Promise<void> {
  return run(() => judge(robotScriptFormat, places, options, () => gameToJudge(options), print));
}

export function coverage(): void {
  for (const format of [transcriptFormat, robotScriptFormat]) print(coverageReport(format, findCases<unknown>(format)));
}

export function compare(places: readonly string[], options: CompareOptions): Promise<void> {
  return run(() => compareHosts(places, options, print));
}

export function record({ target, output }: { target: string; output: string }): Promise<void> {
  return run(async () => {
    const file = startRecording(output);
    process.stderr.write(`understudy: recording to ${file}\n`);
    const { failure } = await recordExchanges(target, file, processStreams()).finally(() => process.stdin.destroy());
    if (failure !== undefined) process.stderr.write(`understudy: ${failure}\n`);
    return failure === undefined;
  });
}

async function run(succeeds: () => Promise<boolean>): Promise<void> {
  process.exitCode = (await exitingOnSignals(succeeds)) ? ExitStatus.success : ExitStatus.failed;
}

/** The reader of the log has gone, as in `| head`. The run was not finished, so it is no success. */
const stopQuietly = (): never => process.exit(ExitStatus.failed);

function print(text: string): void {
  process.stdout.off("error", stopQuietly).on("error", stopQuietly).write(text);
}
