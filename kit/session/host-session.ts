import pLimit from "p-limit";
import { ClientError } from "../../client/errors.ts";
import { PreviewClient } from "../../client/preview/preview-client.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";
import { ask, type Call, type Endpoint, NO_REPLY, type Reply, type Send } from "../chain/chain.ts";
import { linesOf, nameOf } from "../chain/preview-calls.ts";
import { PREVIEW_FAULTS } from "../faults/preview-faults.ts";
import type { PreviewWireHappening } from "../journal/happenings.ts";
import { watchPreviewWire } from "../journal/preview-wire.ts";
import { PreviewLint } from "../lint/preview/lint.ts";
import { PREVIEW_RULES } from "../lint/preview/table.ts";
import { type Streams, serveStdio } from "../serve/stdio.ts";
import { type InstrumentOptions, Instruments } from "./instruments.ts";
import { Session, type Wiring } from "./session.ts";

export function hostInstruments(dialect: DialectName, options: InstrumentOptions): Instruments<PreviewWireHappening> {
  return new Instruments(
    { protocol: "ui-preview", dialect },
    { faults: PREVIEW_FAULTS, rules: PREVIEW_RULES },
    options,
  );
}

/** A session on ui-preview, whichever host answers. Its requests are answered one at a time, in order. */
export abstract class HostSession<Peer extends Endpoint = Endpoint> extends Session<Peer, PreviewWireHappening> {
  /** A typed client that reaches this host through the chain, with no process between them. */
  readonly client = new PreviewClient({ transport: (line) => this.#replyLines(line) });
  /** Lint outlives a reset, because `client` does, and that says `hello` only once. */
  protected readonly lint = this.instruments.findings && new PreviewLint(this.instruments.findings);
  /** The host's working directory. */
  protected folder = "";
  readonly #inOrder = pLimit(1);

  /** True after `quit`, a death or `dispose`. */
  get ended(): boolean {
    return this.hasEnded;
  }

  /** One request line in, the whole reply out, each line ending with LF. */
  async send(line: string, { fromConsole }: Pick<Call, "fromConsole"> = {}): Promise<string> {
    if (line.includes("\n")) throw new ClientError("a request is one line; leave out its LF");
    return (await this.#askLivingHost({ text: line, via: "library", fromConsole })).text;
  }

  /** @internal Answers a stream of requests, as the command does, until it ends or the host does. */
  serve(streams: Streams): Promise<void> {
    const send: Send = (call, respond) => void this.#inOrder(() => ask(this.exchange, call)).then(respond);
    const hasEnded = () => this.hasEnded;
    const host = {
      send,
      finished: this.finished,
      get hasEnded() {
        return hasEnded();
      },
    };
    return serveStdio(host, streams);
  }

  /** The names of the requests that plug-ins add or wrap. */
  protected get addedRequests(): string[] {
    return this.plugins?.requests.flatMap(({ name }) => (name === "*" ? [] : name)) ?? [];
  }

  /** A target has its own tags and properties, which a plug-in cannot add to. */
  protected override onLoaded(): void {
    const { tags = [], properties = [] } = this.plugins ?? {};
    const names = [...Array.from(tags, ([name]) => `<${name}>`), ...properties.flatMap(({ names }) => names)];
    if (this.target === undefined || names.length === 0) return;
    this.instruments.onProblem(`a plug-in's tags and properties do not reach the target: ${names.join(", ")}`);
  }

  protected override wire(): Wiring {
    this.lint?.beginHost(undefined, this.folder, this.addedRequests);
    const watch = watchPreviewWire((happening) => {
      this.instruments.record(happening);
      if (!("from" in happening)) this.lint?.hear(happening);
    });
    return {
      beforeFaults: this.instruments.isWatching ? [watch] : [],
      afterFaults: this.plugins?.interceptRequests(() => this.hasEnded) ?? [],
      finish: (isLast) => {
        this.lint?.endHost(undefined, this.died || !isLast ? "abandoned" : "closed");
        this.lint?.finish();
      },
    };
  }

  async #replyLines(line: string): Promise<string[]> {
    const call: Call = { text: line, via: "library" };
    const reply = await this.#askLivingHost(call);
    const lines = linesOf(reply);
    if (reply.endsPeer) throw new ClientError(`${nameOf(call)}: the host died; its output stops at "${lines.at(-1)}"`);
    return lines;
  }

  async #askLivingHost(call: Call): Promise<Reply> {
    const reply = await this.#inOrder(() => ask(this.exchange, call));
    if (reply === NO_REPLY) throw new ClientError(`the host has ${this.died ? "died" : "ended"}`);
    return reply;
  }
}
