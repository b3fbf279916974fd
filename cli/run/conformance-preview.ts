import { hostFromCommand, ourHost } from "../../conformance/suite/preview/hosts.ts";
import { hostTarget } from "../../conformance/suite/preview/play-transcript.ts";
import { transcriptFormat } from "../../conformance/suite/preview/transcript.ts";
import { type JudgeOptions, judge } from "./conformance.ts";

export function judgeHost(places: readonly string[], options: JudgeOptions): Promise<void> {
  const start = options.target === undefined ? ourHost(options.dialect) : hostFromCommand(options.target);
  return judge(transcriptFormat, places, options, async () => hostTarget(start));
}
