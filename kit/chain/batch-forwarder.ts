import { isDeepStrictEqual } from "node:util";
import { commandNamed } from "../../protocol/robot/commands.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import { type WireAnswer, writeAnswer } from "../../protocol/robot/write-answers.ts";
import { type Call, type Reply, type Send, withText } from "./chain.ts";
import type { Forwarded, Forwarder } from "./forwarder.ts";
import { answersIn, type WriteReply } from "./robot-calls.ts";

/** A wrapper may make what was read ahead useless, so a request is tried only this often. */
const MAX_READS_AHEAD = 2;

type Sent = Pick<Forwarded, "request" | "onAnswer">;

/** Whether running a request that a wrapper then keeps from the game would leave no trace, and take no time. */
function onlyReads({ id, command, params }: WireRequest): boolean {
  return id !== "" && commandNamed(command)?.effect === "reads" && command !== "screenshot" && !params.has("METRICS");
}

/**
 * Reaches any game, where each batch costs a poll. Requests that are sent together share a batch. So do the client's
 * next requests if they only read: their answers are used if their wrappers then forward them as they are.
 */
export class BatchForwarder implements Forwarder {
  writeReply: WriteReply;
  readonly #next: Send;
  readonly #upcoming: () => Iterable<WireRequest>;
  readonly #unsent: Forwarded[] = [];
  readonly #readAhead = new Map<WireRequest, Parameters<Forwarded["onAnswer"]>>();
  readonly #readsAhead = new WeakMap<WireRequest, number>();
  #isWaiting = false;
  #rank = 0;

  /** `upcoming` gives the client's requests that have not been started. */
  constructor(next: Send, upcoming: () => Iterable<WireRequest>, writeReply: WriteReply) {
    this.#next = next;
    this.#upcoming = upcoming;
    this.writeReply = writeReply;
  }

  admit(_call: Call, start: () => void): void {
    start();
  }

  send(forwarded: Forwarded): void {
    const known = this.#readAhead.get(forwarded.cause);
    if (known && isDeepStrictEqual(forwarded.request, forwarded.cause)) {
      this.#readAhead.delete(forwarded.cause);
      forwarded.onAnswer(...known);
      return;
    }
    this.forget();
    if (this.#unsent.push(forwarded) === 1) queueMicrotask(() => this.#sendBatch());
  }

  forget(): void {
    this.#readAhead.clear();
  }

  #sendBatch(): void {
    const last = this.#unsent.at(-1);
    if (!last || this.#isWaiting) return;
    this.#isWaiting = true;
    const batch = withUniqueIds([...this.#unsent.splice(0), ...(last.isRepeat ? [] : this.#requestsToReadAhead())]);
    this.#next(withText(last.call, writeRequests(batch)), (reply) => {
      this.#isWaiting = false;
      this.#deliver(reply, batch);
      this.#sendBatch();
    });
  }

  *#requestsToReadAhead(): Generator<Sent> {
    for (const request of this.#upcoming()) {
      const tries = this.#readsAhead.get(request) ?? 0;
      if (!onlyReads(request) || tries >= MAX_READS_AHEAD) return;
      this.#readsAhead.set(request, tries + 1);
      yield { request, onAnswer: (...known) => void this.#readAhead.set(request, known) };
    }
  }

  #deliver({ text }: Reply, batch: readonly [id: string, sent: Sent][]): void {
    if (text) this.writeReply = writerLike(text);
    const answers = answersIn(text).map((answer) => ({ ...answer, rank: ++this.#rank }));
    const byId = new Map(answers.map((answer) => [answer.id, answer]));
    const isStale = this.#unsent.length > 0;
    // What was read ahead must be at hand before an answer lets the client's next request start.
    const isReadAhead = ([, sent]: (typeof batch)[number]) => !("cause" in sent);
    for (const [wireId, { request, onAnswer }] of [
      ...(isStale ? [] : batch.filter(isReadAhead)),
      ...batch.filter((entry) => !isReadAhead(entry)),
    ]) {
      const [{ id }, found] = [request, byId.get(wireId)];
      const answer: WireAnswer | undefined =
        found && (found.ok ? { id, status: "OK", body: found.lines } : { id, status: "ERROR", message: found.message });
      onAnswer(answer, found?.rank ?? this.#rank);
    }
  }
}

/** Answers are matched by ID, which a client may repeat and which a wrapper's requests share. A missing ID stays missing. */
function withUniqueIds(batch: readonly Sent[]): [id: string, sent: Sent][] {
  const taken = new Set<string>();
  return batch.map((sent, index) => {
    let { id } = sent.request;
    while (id !== "" && taken.has(id)) id += `~${index}`;
    taken.add(id);
    return [id, sent];
  });
}

/** Unlike `writeBatch`, this refuses nothing: a request with a mistake in it must reach the game as it was. */
function writeRequests(batch: readonly [id: string, sent: Sent][]): string {
  const blocks = batch.map(([id, { request }]) =>
    [["ID", id], ["CMD", request.command], ...request.params].map(([key, value]) => `${key}: ${value}\n`).join(""),
  );
  return `${blocks.join("---\n")}===\n`;
}

/** Writes answers with the byte order mark and the line ends of the game that wrote this file. */
function writerLike(file: string): WriteReply {
  const [mark, newline] = [file.startsWith("\uFEFF") ? "\uFEFF" : "", file.endsWith("\r\n") ? "\r\n" : "\n"];
  return (answers) => ({ text: mark + answers.map((answer) => writeAnswer(answer, newline)).join("") });
}
