import { isDeepStrictEqual } from "node:util";
import { commandNamed } from "../../protocol/robot/commands.ts";
import { toWireAnswer } from "../../protocol/robot/read-answers.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import { type Call, type Reply, type Send, withText } from "./chain.ts";
import type { Forwarded, Forwarder } from "./forwarder.ts";
import { answersIn, type WriteReply, writerLike } from "./robot-calls.ts";

/** A wrapper may make what was read ahead useless, so a request is tried only this often. */
const MAX_READS_AHEAD = 2;

type Sent = Pick<Forwarded, "request" | "onAnswer">;

/** A batch that the game has been sent, with its requests that have no answer yet, by the IDs that they were given. */
interface OpenBatch {
  readonly call: Call;
  unanswered: [id: string, sent: Sent][];
}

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
  readonly #open = new Set<OpenBatch>();
  #readAhead = new Map<WireRequest, Parameters<Forwarded["onAnswer"]>>();
  readonly #readsAhead = new WeakMap<WireRequest, number>();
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
    // Answers that are still on their way go to the old map.
    this.#readAhead = new Map();
  }

  #sendBatch(): void {
    const last = this.#unsent.at(-1);
    if (!last || ![...this.#open].every(({ call }) => overlapInFiles(call, last.call))) return;
    const requests = [...this.#unsent.splice(0), ...(last.isRepeat ? [] : this.#requestsToReadAhead())];
    const batch = { call: last.call, unanswered: this.#withUniqueIds(requests) };
    this.#open.add(batch);
    this.#next(withText(last.call, writeRequests(batch.unanswered)), (reply) => {
      this.#deliver(reply, batch);
      this.#open.delete(batch);
      this.#sendBatch();
    });
  }

  *#requestsToReadAhead(): Generator<Sent> {
    const known = this.#readAhead;
    for (const request of this.#upcoming()) {
      const tries = this.#readsAhead.get(request) ?? 0;
      if (!onlyReads(request) || tries >= MAX_READS_AHEAD) return;
      this.#readsAhead.set(request, tries + 1);
      yield { request, onAnswer: (...answered) => void known.set(request, answered) };
    }
  }

  /** Answers are matched by ID, which a client may repeat and which a wrapper's requests share. A missing ID stays missing. */
  #withUniqueIds(requests: readonly Sent[]): OpenBatch["unanswered"] {
    const taken = new Set([...this.#open].flatMap(({ unanswered }) => unanswered.map(([id]) => id)));
    return requests.map((sent, index) => {
      let { id } = sent.request;
      while (id !== "" && taken.has(id)) id += `~${index}`;
      taken.add(id);
      return [id, sent];
    });
  }

  /** The reply to one batch also has the answers to those that the game merged with it. */
  #deliver({ text }: Reply, replied: OpenBatch): void {
    if (text) this.writeReply = writerLike(text);
    const byId = new Map(answersIn(text).map((answer) => [answer.id, { ...answer, rank: ++this.#rank }]));
    const done = [...this.#open].flatMap((batch) => {
      const all = batch.unanswered;
      const isDone = ([id]: (typeof all)[number]) => batch === replied || byId.has(id);
      batch.unanswered = all.filter((entry) => !isDone(entry));
      return all.filter(isDone);
    });
    // What was read ahead must be at hand before an answer lets the client's next request start.
    done.sort(([, a], [, b]) => Number("cause" in a) - Number("cause" in b));
    for (const [wireId, { request, onAnswer }] of done) {
      const found = byId.get(wireId);
      onAnswer(found && toWireAnswer({ ...found, id: request.id }), found?.rank ?? this.#rank);
    }
  }
}

/** A client may send a batch while its last one waits, even to end that wait. */
function overlapInFiles(earlier: Call, later: Call): boolean {
  return earlier !== later && earlier.via === "transport" && later.via === "transport";
}

/** Unlike `writeBatch`, this refuses nothing: a request with a mistake in it must reach the game as it was. */
function writeRequests(batch: readonly [id: string, sent: Sent][]): string {
  const blocks = batch.map(([id, { request }]) =>
    [["ID", id], ["CMD", request.command], ...request.params].map(([key, value]) => `${key}: ${value}\n`).join(""),
  );
  return `${blocks.join("---\n")}===\n`;
}
