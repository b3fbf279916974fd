import { type Element, LimitExceeded, type StyleRule, type Viewport } from "../layout/index.ts";
import { LINE_TOO_LONG, MAX_LINE_BYTES } from "../protocol/preview/requests.ts";
import { failLine } from "../protocol/preview/write-words.ts";
import { Refusal } from "../protocol/refusal.ts";
import type { DrawOp } from "../render/draw-op.ts";
import { Arguments } from "./arguments.ts";
import { rememberedOf } from "./remembered.ts";
import type { Handler, RequestTable } from "./requests/handler.ts";
import { PreviewSession, type PreviewSessionOptions } from "./session.ts";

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
  /** What the host remembers of an element and no request reports, such as the focus and a text field's caret. */
  stateOf(element: Element): Readonly<Record<string, string | number | boolean>>;
}

/** The ludic ui-preview host, without its transport. */
export class Host {
  readonly #requests: RequestTable;
  readonly #session: PreviewSession;
  #lastReply: Promise<string | Buffer> = Promise.resolve("");

  constructor(requests: RequestTable, options: PreviewSessionOptions) {
    this.#requests = requests;
    this.#session = new PreviewSession(options);
  }

  /** True once `quit` has been answered. */
  get ended(): boolean {
    return this.#session.ended;
  }

  get lastFrame(): ShownFrame | undefined {
    const { stages, viewport, time, input, memory } = this.#session;
    const stage = stages.last;
    if (!stage) return undefined;
    const rulesFor = (element: Element): StyleRule[] => stage.rulesFor(element, viewport);
    const stateOf = (element: Element) => rememberedOf(element, memory);
    return { ops: stage.ops, root: stage.screen.root, viewport, time, pointer: input.pointer, rulesFor, stateOf };
  }

  /** The whole reply to one request line: each line ends with LF, and the last is the terminal line. It never rejects. */
  async answer(line: string): Promise<string> {
    return (await this.reply(line)).toString();
  }

  /** As `answer`, but a frame is given in UTF-8, as it was drawn. */
  reply(line: string): Promise<string | Buffer> {
    this.#lastReply = this.#lastReply.then(() => this.#replyNow(line));
    return this.#lastReply;
  }

  async #replyNow(line: string): Promise<string | Buffer> {
    const { events } = this.#session;
    try {
      const { lines = "", terminal = "ok" } = (await this.#run(line)) ?? {};
      const ending = `${events.take()}${terminal}\n`;
      if (typeof lines === "string") return lines + ending;
      return Buffer.concat([...lines, ending].map((piece) => (typeof piece === "string" ? Buffer.from(piece) : piece)));
    } catch (error) {
      const expected = error instanceof Refusal || error instanceof LimitExceeded;
      return events.take() + failLine(expected ? error.message : `internal error: ${String(error)}`);
    }
  }

  #run(line: string): ReturnType<Handler> {
    if (line.length > MAX_LINE_BYTES) throw new Refusal(LINE_TOO_LONG);
    const args = new Arguments(line, this.#session.dialect);
    if (args.request === "") return undefined;
    const request = this.#requests.get(args.request);
    if (!request) throw new Refusal(`unknown request ${args.request}`);
    if (args.count < request.needs) throw new Refusal(`${args.request}: ${request.usage}`);
    return request.run(this.#session, args);
  }
}
