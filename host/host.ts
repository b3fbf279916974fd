import { type Element, LimitExceeded, type StyleRule, type Viewport } from "../layout/index.ts";
import { splitWords } from "../protocol/preview/words.ts";
import { quote } from "../protocol/preview/write-words.ts";
import { Refusal } from "../protocol/refusal.ts";
import type { DrawOp } from "../render/draw-op.ts";
import { Arguments } from "./arguments.ts";
import type { Reply } from "./requests/request.ts";
import { REQUESTS } from "./requests/table.ts";
import { type HostOptions, Session } from "./session.ts";

export const MAX_LINE_BYTES = 64 * 1024 * 1024;
export const LINE_TOO_LONG = "the request line is over the limit of 64 MB";

/** `load` has the most: its name and five arguments. Further words are ignored, always. */
const MOST_WORDS = 6;

/** The last frame, for those who show it rather than send it. */
export interface ShownFrame {
  /** A new array whenever a frame was drawn anew. */
  readonly ops: readonly DrawOp[];
  readonly root: Element;
  readonly viewport: Viewport;
  readonly time: number;
  /** Where the studio last put the pointer, and the mask of its buttons. */
  readonly pointer: { readonly x: number; readonly y: number; readonly buttons: number };
  rulesFor(element: Element): StyleRule[];
}

export function failLine(why: string): string {
  return `fail ${quote(why)}\n`;
}

/** The ludic ui-preview host, without its transport. */
export class Host {
  private readonly session: Session;
  private lastAnswer: Promise<unknown> = Promise.resolve();

  constructor(options: HostOptions) {
    this.session = new Session(options);
  }

  /** True once `quit` has been answered. */
  get ended(): boolean {
    return this.session.ended;
  }

  get lastFrame(): ShownFrame | undefined {
    const { lastStage, viewport, time, input } = this.session;
    if (!lastStage) return undefined;
    const { ops, screen } = lastStage;
    return {
      ops,
      root: screen.root,
      viewport,
      time,
      pointer: input.pointer,
      rulesFor: (element) => lastStage.rulesFor(element),
    };
  }

  /** The whole reply to one request line: each line ends with LF, and the last is the terminal line. It never rejects. */
  answer(line: string): Promise<string> {
    const answer = this.lastAnswer.then(() => this.answerNow(line));
    this.lastAnswer = answer;
    return answer;
  }

  private async answerNow(line: string): Promise<string> {
    const { events } = this.session;
    try {
      const { lines = "", terminal = "ok" } = (await this.run(line)) ?? {};
      return `${lines}${events.take()}${terminal}\n`;
    } catch (error) {
      const expected = error instanceof Refusal || error instanceof LimitExceeded;
      return events.take() + failLine(expected ? error.message : `internal error: ${String(error)}`);
    }
  }

  private run(line: string): Reply | undefined | Promise<undefined> {
    const { dialect } = this.session;
    if (line.length > MAX_LINE_BYTES) throw new Refusal(LINE_TOO_LONG);
    const [name, ...words] = splitWords(
      line.includes("\r") ? line.replace(dialect.droppedReturns, "") : line,
      MOST_WORDS,
    );
    if (name === undefined) return undefined;
    const request = REQUESTS.get(name);
    if (!request) throw new Refusal(`unknown request ${name}`);
    if (words.length < request.needs) throw new Refusal(`${name}: ${request.usage}`);
    return request.run(this.session, new Arguments(line, name, words, dialect));
  }
}
