import pLimit from "p-limit";
import { ClientError } from "../../client/errors.ts";
import { PreviewClient } from "../../client/preview/preview-client.ts";
import type { Host, ShownFrame } from "../../host/host.ts";
import { type Send, serve } from "../../host/node/serve.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { DEFAULT_DIALECT, DIALECT_NAMES } from "../../protocol/dialect-table.ts";
import { readEvents } from "../../protocol/preview/read-events.ts";
import { PREVIEW_FAULTS, type PreviewHook, type ReplyDelivery } from "../faults/preview-faults.ts";
import type { PreviewHappening } from "../journal/happenings.ts";
import { PREVIEW_RULES, type PreviewWatcher } from "../lint/preview-rules.ts";
import { readRequest, Story } from "../lint/story.ts";
import { checkChoice, Harness } from "./harness.ts";
import { type InstrumentOptions, Instruments } from "./instruments.ts";
import { type OpenHostOptions, openHost } from "./open-host.ts";
import { pause } from "./pause.ts";

export interface CreateHostOptions extends OpenHostOptions, InstrumentOptions {}

/** Starts a ui-preview host in this process. */
export async function createHost(options: CreateHostOptions = {}): Promise<TestHost> {
  const { dialect = DEFAULT_DIALECT } = options;
  checkChoice("dialect", dialect, DIALECT_NAMES);
  const heading = { protocol: "ui-preview", dialect } as const;
  const instruments = new Instruments<PreviewHappening, PreviewHook>(heading, PREVIEW_FAULTS, options);
  return new TestHost(options, instruments, await openHost(options));
}

/** What one life of a host has gathered. */
interface HostRun {
  readonly host: Host;
  readonly story: Story;
  readonly watchers: readonly PreviewWatcher[];
  readonly ending: AbortController;
  frames: number;
  died: boolean;
}

export class TestHost extends Harness<PreviewHappening, PreviewHook> {
  /** A typed client that reaches this host with no process between them. */
  readonly client = new PreviewClient({ transport: (line) => this.#replyLines(line) });
  readonly #options: CreateHostOptions;
  readonly #inTurn = pLimit(1);
  #run: HostRun;
  #disposed = false;

  constructor(options: CreateHostOptions, instruments: Instruments<PreviewHappening, PreviewHook>, host: Host) {
    super(instruments);
    this.#options = options;
    this.#run = this.#begin(host);
  }

  /** The host itself. What it is asked directly passes the journal, lint and the faults by. `reset` replaces it. */
  get host(): Host {
    return this.#run.host;
  }

  get lastFrame(): ShownFrame | undefined {
    return this.host.lastFrame;
  }

  /** Whether the fault `die-mid-frame` has struck. */
  get died(): boolean {
    return this.#run.died;
  }

  /** True after `quit`, a death or `dispose`. */
  get ended(): boolean {
    return this.host.ended || this.died || this.#disposed;
  }

  /** One request line in, the whole reply out, each line ending with LF. Requests are answered in order. */
  async send(line: string): Promise<string> {
    if (line.includes("\n")) throw new ClientError("a request is one line; leave out its LF");
    return textOf(await this.#exchange(line, false));
  }

  /** Answers a stream of requests, as the command does, until it ends or the host does. */
  async serve(input: AsyncIterable<Buffer>, stdout: Send, stderr: Send): Promise<void> {
    const isOver = () => this.ended;
    let delivery: ReplyDelivery | undefined;
    const answerer = {
      get ended() {
        return isOver();
      },
      answer: async (line: string) => {
        delivery = await this.#exchange(line, true);
        return textOf(delivery);
      },
    };
    await serve(answerer, input, async (reply) => {
      const { stderr: noise = "", pauseMs = 0 } = delivery ?? {};
      delivery = undefined;
      if (noise) await stderr(noise);
      if (pauseMs === 0) return stdout(reply);
      const bytes = Buffer.from(reply);
      const cut = bytes.findIndex((byte) => byte > 0x7f) + 1;
      await stdout(bytes.subarray(0, cut));
      await pause(pauseMs, this.#run.ending.signal);
      await stdout(bytes.subarray(cut));
    });
  }

  reset(): Promise<void> {
    this.#run.ending.abort();
    return this.#inTurn(async () => {
      if (this.#disposed) throw new SetupError("the host has been disposed of; make another with createHost");
      this.#finish();
      this.instruments.reset();
      this.#run = this.#begin(await openHost(this.#options));
    });
  }

  dispose(): Promise<void> {
    this.#run.ending.abort();
    return this.#inTurn(() => {
      this.#disposed = true;
      this.#finish();
      this.instruments.close();
    });
  }

  #begin(host: Host): HostRun {
    const story = new Story();
    const watchers = this.instruments.watchers(PREVIEW_RULES, story);
    const run = { host, story, watchers, ending: new AbortController(), frames: 0, died: false };
    this.instruments.currentFrame = () => run.frames;
    return run;
  }

  #finish(): void {
    for (const watcher of this.#run.watchers) watcher.finish?.();
  }

  async #replyLines(line: string): Promise<string[]> {
    const { lines, dies, request } = await this.#exchange(line, false);
    if (dies) throw new ClientError(`${request}: the host died; its output stops at "${lines.at(-1)}"`);
    return lines;
  }

  #exchange(line: string, isStream: boolean): Promise<ReplyDelivery> {
    return this.#inTurn(async () => {
      if (this.ended) throw new ClientError(`the host has ${this.died ? "died" : "ended"}`);
      const { instruments } = this;
      const run = this.#run;
      instruments.record({ type: "request", line });
      const lines = (await run.host.answer(line)).slice(0, -1).split("\n");
      const request = readRequest(line);
      if (!lines.at(-1)?.startsWith("fail ")) this.#witness(request, lines);

      const delivery = { request: request.name, isStream, lines, delayMs: 0, pauseMs: 0, stderr: "", dies: false };
      for (const hook of instruments.hooks) hook(delivery);
      instruments.record({ type: "answer", lines: delivery.lines });
      await pause(delivery.delayMs, run.ending.signal);
      run.died = delivery.dies;
      return delivery;
    });
  }

  #witness(request: ReturnType<typeof readRequest>, lines: readonly string[]): void {
    const { instruments } = this;
    const run = this.#run;
    if (request.name === "frame") run.frames++;
    if (!instruments.journal && !instruments.findings) return;
    const exchange = { ...request, events: readEvents(lines) };
    for (const event of exchange.events) instruments.record({ type: "event", ...event });
    for (const watcher of run.watchers) watcher.exchange(exchange);
    if (instruments.findings) run.story.add(exchange);
  }
}

function textOf({ lines, dies }: ReplyDelivery): string {
  return lines.join("\n") + (dies ? "" : "\n");
}
