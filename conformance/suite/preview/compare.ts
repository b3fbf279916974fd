import { describeFailure } from "../../../platform/disk.ts";
import type { Case } from "../case.ts";
import { before } from "../time-limit.ts";
import type { StartHost } from "./play-transcript.ts";
import type { Exchange, Transcript } from "./transcript.ts";

interface Difference {
  readonly exchange: Exchange;
  /** The lines that only the first host wrote, after `- `, and those that only the second did, after `+ `. */
  readonly lines: readonly string[];
}

/** Sends a case's requests to two hosts and says where their replies differ. Its expectations play no part. */
export async function compareHosts(
  { script }: Case<Transcript>,
  starts: readonly [StartHost, StartHost],
  timeUp: AbortSignal,
): Promise<Difference[]> {
  const hosts = await Promise.all(starts.map((start) => start(script)));
  const differences: Difference[] = [];
  try {
    for (const exchange of script.exchanges) {
      const replies = await Promise.allSettled(hosts.map((host) => before(timeUp, host.ask(exchange.request))));
      const [first = [], second = []] = replies.map((reply) =>
        reply.status === "fulfilled" ? reply.value : [`(no reply: ${describeFailure(reply.reason)})`],
      );
      // Two hosts that both fail to reply have not been shown to agree.
      const broken = replies.some(({ status }) => status === "rejected");
      const lines = broken ? signed(first, second) : changedLines(first, second);
      if (lines.length > 0) differences.push({ exchange, lines });
      if (broken) break;
    }
  } finally {
    await Promise.all(hosts.map((host) => host.stop?.()));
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
