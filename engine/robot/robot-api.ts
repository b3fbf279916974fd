import { messageOf, Refusal } from "../../protocol/refusal.ts";
import { readRequests, type WireRequest } from "../../protocol/robot/read-requests.ts";
import { type WireAnswer, writeAnswer } from "../../protocol/robot/write-answers.ts";
import { Queue } from "../base/queue.ts";
import { type CommandContext, type Outcome, Postponed, type RobotCommand, type RobotRequest } from "./command.ts";
import type { Mailbox } from "./mailbox.ts";
import { Params } from "./params.ts";

/** The real engine's intervals. Answering sooner would hide a client whose timeout is too short. */
const SLOW_POLL_MS = 500;
export const FAST_POLL_MS = 100;
const BACK_TO_SLOW_MS = 5000;

/** Batches that overlap add up. While this many requests are waiting, the next is left in the mailbox. */
const MAX_WAITING_REQUESTS = 500_000;

/** What one answer file may hold. It is far below the longest possible string, and far above any real batch. */
const MAX_ANSWER_CHARACTERS = 128 * 1024 * 1024;

/** Where a batch came from. Its answers gather here until all its requests are done. */
interface Sender {
  /** The text is empty if there is no answer. */
  readonly respond: (answers: string) => void;
  answers: string;
  waiting: number;
}

interface Job {
  readonly request: RobotRequest;
  readonly command: RobotCommand | undefined;
  readonly sender: Sender;
  startedAt: number;
  postponed: Postponed | undefined;
}

/** Polls the mailboxes, runs their requests in one queue, and gathers the answers. */
export class RobotApi {
  /** By lower-case name. The script adds its own. */
  readonly commands: Map<string, RobotCommand>;
  /** Those that are waiting for answers. */
  readonly #senders = new Set<Sender>();
  readonly #mailbox: Mailbox | undefined;
  /** Batches that overlap in the mailbox share one answer file, so they have one sender. */
  readonly #client: Sender = { respond: (text) => text && this.#mailbox?.write(text), answers: "", waiting: 0 };
  /** The batches that have been taken. They join the queue at the next poll. */
  readonly #arrived: { sender: Sender; requests: readonly WireRequest[] }[] = [];
  readonly #unstarted = new Queue<Job>();
  #postponed: Job[] = [];
  #readers = 0;
  #serial = 0;
  #intervalMs = SLOW_POLL_MS;
  #polledAt = -Infinity;
  #activeAt = -Infinity;
  readonly #context: CommandContext;
  readonly #newline: string;

  constructor(
    context: CommandContext,
    commands: readonly RobotCommand[],
    mailbox: Mailbox | undefined,
    newline: string,
  ) {
    this.#context = context;
    this.commands = new Map(commands.map((command) => [command.name, command]));
    this.#newline = newline;
    this.#mailbox = mailbox;
  }

  /** Whether a request that has been taken is still unanswered. */
  get busy(): boolean {
    return this.#senders.size > 0;
  }

  get msUntilPoll(): number {
    return this.#polledAt + this.#intervalMs - this.#context.clock.presentedMs;
  }

  /** How long the oldest of the script's postponed commands has been pending. */
  get customPendingMs(): number {
    const oldest = this.#postponed.find((job) => job.command?.custom);
    return oldest ? this.#context.clock.presentedMs - oldest.startedAt : 0;
  }

  get awaitsPromise(): boolean {
    return this.#postponed.some((job) => job.postponed?.onPromise);
  }

  /** Takes the client's batch, if a whole one is there. It runs at the next poll. */
  collect(): boolean {
    const hasRoom = this.#unstarted.length + this.#postponed.length < MAX_WAITING_REQUESTS;
    const bytes = hasRoom ? this.#mailbox?.read() : undefined;
    const taken = bytes !== undefined && this.#take(new TextDecoder().decode(bytes), this.#client);
    if (taken) this.#mailbox?.remove();
    return taken;
  }

  /** Takes a batch whose answers go to `respond` alone. */
  post(batch: string, respond: Sender["respond"]): void {
    if (this.#take(batch.replace(/^\uFEFF/, "").toWellFormed(), { respond, answers: "", waiting: 0 })) return;
    throw new Refusal("the batch is not complete: it needs a === line");
  }

  /** The last step of a frame, which yields after each request. With `listening` off, a poll leaves the mailbox alone. */
  *afterFrame(listening: boolean): Generator<void> {
    if (this.msUntilPoll <= 0) yield* this.#poll(listening);
    else if (this.#context.dialect.rechecksEveryFrame && this.#postponed.length > 0) yield* this.#serve(false);
  }

  /** Requests still waiting are dropped unanswered, with the answers gathered for their batch. */
  shutDown(): void {
    const started = [...this.#postponed.splice(0), ...this.#unstarted.drain()].map((job) => job.request);
    const dropped = [...started, ...this.#arrived.splice(0).flatMap((batch) => batch.requests)];
    if (dropped[0]) {
      const { id, command } = dropped[0];
      this.#context.log.problem(
        "mailbox",
        `shutting down with a batch unanswered: request ${id} (${command}) was still waiting`,
      );
    }
    const senders = [...this.#senders];
    this.#senders.clear();
    for (const { respond } of senders) respond("");
  }

  /** Returns false for a batch that is not complete. */
  #take(batch: string, sender: Sender): boolean {
    let requests: readonly WireRequest[] | undefined = [];
    try {
      requests = readRequests(batch);
    } catch (error) {
      this.#context.log.problem("mailbox", messageOf(error));
      sender.answers += writeAnswer({ id: "", status: "ERROR", message: messageOf(error) }, this.#newline);
    }
    if (!requests) return false;
    this.#senders.add(sender);
    this.#arrived.push({ sender, requests });
    return true;
  }

  /** Hands over the answers of every batch that is done. */
  #flush(): void {
    for (const sender of [...this.#senders]) {
      if (sender.waiting > 0 || this.#arrived.some((batch) => batch.sender === sender)) continue;
      const { answers } = sender;
      sender.answers = "";
      this.#senders.delete(sender);
      sender.respond(answers && this.#context.dialect.byteOrderMark + answers);
    }
  }

  *#poll(listening: boolean): Generator<void> {
    const now = this.#context.clock.presentedMs;
    this.#polledAt = now;
    if (listening) this.collect();
    if (this.busy) {
      const accepted = this.#arrived.splice(0);
      for (const { sender, requests } of accepted) this.#enqueue(sender, requests);
      yield* this.#serve(true);
      if (accepted.length > 0 || this.busy) this.#activeAt = now;
    }
    this.#intervalMs = now - this.#activeAt > BACK_TO_SLOW_MS ? SLOW_POLL_MS : FAST_POLL_MS;
  }

  #enqueue(sender: Sender, requests: readonly WireRequest[]): void {
    const { dialect } = this.#context;
    for (const { id, command, params } of requests) {
      if (!command && !dialect.refusesMissingCommand) continue;
      const request = { id, command, params: new Params(params, dialect), serial: ++this.#serial };
      const job = { request, command: this.commands.get(command), sender, startedAt: 0, postponed: undefined };
      if (job.command?.picture === "reads") this.#readers++;
      sender.waiting++;
      this.#unstarted.push(job);
    }
  }

  /** Runs the queued requests in order, until one that is postponed blocks the rest. */
  *#serve(atPoll: boolean): Generator<void> {
    const stillPostponed: Job[] = [];
    let blocked = false;
    const earlier = this.#postponed.values();
    for (;;) {
      const job: Job | undefined = earlier.next().value ?? (blocked ? undefined : this.#unstarted.shift());
      if (!job) break;
      const due = !job.postponed || (!blocked && (atPoll || !job.command?.custom));
      if (!job.postponed) job.startedAt = this.#context.clock.presentedMs;
      if (!(due && this.#attempt(job))) {
        stillPostponed.push(job);
        blocked ||= job.postponed?.blocking === true;
      }
      yield;
    }
    this.#postponed = stillPostponed;
    this.#flush();
  }

  /** Returns true once the request has its answer. */
  #attempt(job: Job): boolean {
    const { id, serial, command } = job.request;
    let answer: WireAnswer;
    try {
      const outcome = this.#run(job);
      if (outcome instanceof Postponed) {
        job.postponed = outcome;
        return false;
      }
      answer = { id, status: "OK", body: outcome };
    } catch (error) {
      answer = { id, status: "ERROR", message: messageOf(error) };
      if (!(error instanceof Refusal)) this.#context.log.problem("engine", `${command} failed: ${messageOf(error)}`);
    }
    this.#context.events.emit?.({ type: "answer", serial, command, ...answer });
    if (job.command?.picture === "reads") this.#readers--;
    job.sender.waiting--;
    job.sender.answers += writeAnswer(answer, this.#newline);
    return true;
  }

  #run({ request, command, sender, postponed }: Job): Outcome {
    if (!request.id) throw new Refusal("ID parameter required");
    if (!request.command) throw new Refusal("CMD parameter required");
    if (!command) throw new Refusal(`unknown command: ${request.command}`);
    if (command.picture === "writes" && this.#readers > 0) this.#context.game.main.presentedPicture();
    if (sender.answers.length > MAX_ANSWER_CHARACTERS)
      throw new Refusal("the batch's answers are over the limit of 128 MB");
    return postponed ? postponed.check() : command.run(this.#context, request);
  }
}
