import { describeFailure } from "../../../platform/disk.ts";
import { splitWords } from "../../../protocol/preview/words.ts";
import type { Case, Mismatch, Target } from "../case.ts";
import { mismatchOfFailures } from "../plugins.ts";
import { unlessAborted } from "../time-limit.ts";
import { formMistake } from "./line-forms.ts";
import { firstUnmet } from "./match-reply.ts";
import type { CaseExchange, Transcript } from "./transcript.ts";

/** One fresh host. */
export interface HostUnderTest {
  /** Sends a line and gives the reply's lines, the terminal one last. It may be called again before that. */
  ask(request: string): Promise<string[]>;
  /** What a spawned host has written that is no whole reply. It is shown when a reply does not come. */
  strayOutput?(): string[];
  /** Waits for a spawned host to end, first closing its input unless it was told to quit. */
  exitStatus?(toldToQuit: boolean): Promise<number | string>;
  /** What has gone wrong in the plug-ins of a host in this process. */
  failures?(): string[];
  stop?(): Promise<void>;
}

/** The question about the font is only for a hint, which is not worth a long wait. */
const HELLO_WITHIN_MS = 1000;

export type StartHost = (script: Transcript) => Promise<HostUnderTest>;

export function hostTarget(start: StartHost): Target<Transcript> {
  return {
    async play(testCase, timeUp) {
      const host = await start(testCase.script);
      try {
        const mismatch = (await playOn(host, testCase, timeUp)) ?? mismatchOfFailures(host.failures?.());
        const font = mismatch && (await startingFont(host, testCase.script, timeUp));
        const hint = `the host started with the font ${font}, but cases expect none; give it --no-default-font`;
        return mismatch && font ? { ...mismatch, hint } : mismatch;
      } finally {
        await host.stop?.();
      }
    },
  };
}

async function playOn(host: HostUnderTest, testCase: Case<Transcript>, timeUp: AbortSignal) {
  const { exchanges, transport } = testCase.script;
  const send = ({ request }: CaseExchange) => {
    const line = transport.has("stray cr") ? request.replace(/^./u, "$&\r") : request;
    return host.ask(transport.has("crlf") ? `${line}\r` : line);
  };
  const sentAhead = transport.has("pipelined") ? exchanges.map(send) : [];
  // After a mismatch nobody waits for the rest of these.
  void Promise.allSettled(sentAhead);

  for (const [index, exchange] of exchanges.entries()) {
    const { request, line } = exchange;
    let reply: string[];
    try {
      reply = await unlessAborted(timeUp, sentAhead[index] ?? send(exchange));
    } catch (error) {
      return { request, line, expected: "a reply", got: whyNoReply(host, error, timeUp) };
    }
    const unmet = firstUnmet(exchange.expectations, reply);
    if (unmet) return { request, ...unmet, got: reply };
    // A case that cites the protocol holds the host to its forms too; a plain transcript asks only what it says.
    const expected = testCase.header.sections.length > 0 ? formMistake(reply) : undefined;
    if (expected !== undefined) return { request, line, expected, got: reply };
  }
  const last = exchanges.at(-1);
  return last && transport.has("exit") ? checkExit(host, last, timeUp) : undefined;
}

/** The font that a host has although the case gave it none, as today's real host does by default. */
export async function startingFont(host: HostUnderTest, { exchanges }: Transcript, timeUp: AbortSignal) {
  if (timeUp.aborted || exchanges.some(({ request }) => splitWords(request, 1)[0] === "font")) return undefined;
  const reply = await unlessAborted(AbortSignal.timeout(HELLO_WITHIN_MS), host.ask("hello")).catch(() => []);
  return /^ok ui-preview \d+ ("[^"].*") "/.exec(reply.at(-1) ?? "")?.[1];
}

export function whyNoReply(host: HostUnderTest, error: unknown, timeUp: AbortSignal): string[] {
  const stray = error === timeUp.reason ? host.strayOutput?.() : undefined;
  return [...describeFailure(error).split("\n"), ...(stray ?? [])];
}

async function checkExit(host: HostUnderTest, last: CaseExchange, timeUp: AbortSignal): Promise<Mismatch | undefined> {
  const toldToQuit = last.request === "quit";
  const ending = host.exitStatus?.(toldToQuit) ?? Promise.resolve("it is no process");
  const status = await unlessAborted(timeUp, ending).catch(describeFailure);
  if (status === 0) return undefined;
  return {
    line: last.line,
    request: toldToQuit ? last.request : "(the end of input)",
    expected: "the host to end with exit status 0",
    got: [typeof status === "number" ? `exit status ${status}` : status],
  };
}
