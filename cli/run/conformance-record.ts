import { recordExchanges, startRecording } from "../../conformance/suite/preview/record.ts";
import { ExitStatus } from "../exit-status.ts";
import { stoppingOnSignals } from "./conformance.ts";

export async function record({ target, output }: { target: string; output: string }): Promise<void> {
  const file = startRecording(output);
  process.stderr.write(`understudy: recording to ${file}\n`);
  const { failure } = await stoppingOnSignals(() => recordExchanges(target, file, process.stdin, process.stdout));
  if (failure !== undefined) process.stderr.write(`understudy: ${failure}\n`);
  process.exitCode = failure === undefined ? ExitStatus.success : ExitStatus.failed;
}
