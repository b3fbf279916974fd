import { Queue } from "../../protocol/queue.ts";
import { messageOf, Refusal } from "../../protocol/refusal.ts";
import { readRequests, type WireRequest } from "../../protocol/robot/read-requests.ts";
import {
  ANSWERS_TOO_LONG,
  MAX_ANSWER_CHARACTERS,
  type WireAnswer,
  writeAnswer,
} from "../../protocol/robot/write-answers.ts";
import { type CommandContext, type Outcome, Postponed, type RobotCommand, type RobotRequest } from "./command.ts";
import type { Mailbox } from "./mailbox.ts";
import { Params } from "./params.ts";

/** These are the real engine's intervals. Answering sooner would hide a client whose timeout is too short. */
const SLOW_POLL_MS = 500;
export const FAST_POLL_MS = 100;
const BACK_TO_SLOW_MS = 5000;

/** Batches that overlap add up. While this many requests are waiting, the next is left in the mailbox. */
const MAX_WAITING_REQUESTS = 500_000;

/** Where a batch came from. Its answers gather here until all its requests are done. */
interface Sender {
  /** The text is empty if there is no answer. */
  readonly respond: (answers: string) => void;
  answers: string;
  waiting: number;
}

/** Hears of a follow-up: a single request by which a wrapper of commands carries out part of a batch. */
export interface FollowUpListener {
  /** There is no answer if the request is dropped. */
  onAnswer(answer: WireAnswer | undefined): void;
  /** The request has been postponed, and lets the requests after it run. */
  onPostponed(): void;
}

interface Job {
  readonly request: RobotRequest;
  readonly command: RobotCommand | undefined;
  readonly sender: Sender | FollowUpListener;
  startedAt: number;
  postponed: Postponed | undefined;
}

/** Polls the mailboxes, runs their requests in one queue, and gathers the answers. */
export class RobotApi {
  /** By lower-case name. The script adds its own. */
  readonly commands: Map<string, RobotCommand>;
  /** The senders that are waiting for answers. */
  readonly #senders = new Set<Sender>();
  readonly #mailbox: Mailbox | undefined;
  /** Batches that overlap in the mailbox share one answer file, so they have one sender. */
  readonly #client: Sender = { respond: (text) => text && this.#mailbox?.write(text), answers: "", waiting: 0 };
  /** The batches that have been taken. They join the queue at the next poll. */
  readonly #arrived: { sender: Sender; requests: readonly WireRequest[] }[] = [];
  readonly #unstarted = new Queue<Job>();
  #postponed: Job[] = [];
  /** Whether a postponed request holds back those after it. */
  #isBlocked = false;
  #isServing = false;
  /** Set when a listener has been told something, to which it may reply with a follow-up. */
  #expectsFollowUps = false;
  #isGivingWay = false;
  #readers = 0;
  #serial = 0;
  /** The frame in which a request was last answered. */
  answeredInFrame = -1;
  #intervalMs = SLOW_POLL_MS;
  #polledAt = -Infinity;
  #activeAt = -Infinity;
  readonly #context: CommandContext;
  readonly #newline: string;
  readonly #decoder = new TextDecoder();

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
    return this.#senders.size > 0 || this.#postponed.length > 0 || this.#unstarted.length > 0;
  }

  /** Whether requests are being run, so that a follow-up joins them before the frame ends. */
  get isPollOpen(): boolean {
    return this.#isServing;
  }

  /** Whether the frame should stop where it is, so that promises can settle and bring their follow-ups. */
  get isGivingWay(): boolean {
    return this.#isGivingWay;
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
    const taken = bytes !== undefined && this.#take(this.#decoder.decode(bytes), this.#client);
    if (taken) this.#mailbox?.remove();
    return taken;
  }

  /** Takes a batch whose answers go to `respond` alone. */
  post(batch: string, respond: Sender["respond"]): void {
    if (this.#take(batch.replace(/^\uFEFF/, "").toWellFormed(), { respond, answers: "", waiting: 0 })) return;
    throw new Refusal("the batch is not complete: it needs a === line");
  }

  /** Calls `then` in the poll that would take a batch posted now, or at the end. */
  atNextPoll(then: () => void): void {
    this.post("===", () => {
      this.#expectsFollowUps = true;
      then();
    });
  }

  /** Runs a request behind those that have been started, without waiting for a poll. */
  followUp(request: WireRequest, listener: FollowUpListener): void {
    this.#enqueue(listener, [request]);
    if (this.#isServing) return;
    this.#isServing = true;
    Array.from(this.#startJobs());
    this.#isServing = false;
    this.#expectsFollowUps = false;
  }

  expectNoFollowUps(): void {
    this.#expectsFollowUps = false;
  }

  /** The last step of a frame, which yields after each request. With `listening` off, a poll leaves the mailbox alone. */
  *afterFrame(listening: boolean): Generator<void> {
    if (this.msUntilPoll <= 0) yield* this.#poll(listening);
    else if (this.#context.dialect.rechecksEveryFrame && this.#postponed.length > 0) yield* this.#serve(false);
  }

  /** Requests still waiting are dropped unanswered, with the answers gathered for their batch. */
  shutDown(): void {
    const jobs = [...this.#postponed.splice(0), ...this.#unstarted.drain()];
    const dropped = [...jobs.map((job) => job.request), ...this.#arrived.splice(0).flatMap((batch) => batch.requests)];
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
    for (const { sender } of jobs) if ("onAnswer" in sender) sender.onAnswer(undefined);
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

  #enqueue(sender: Job["sender"], requests: readonly WireRequest[]): void {
    const { dialect } = this.#context;
    for (const { id, command, params } of requests) {
      if (!command && !dialect.refusesMissingCommand) {
        if ("onAnswer" in sender) sender.onAnswer(undefined);
        continue;
      }
      const request = { id, command, params: new Params(params, dialect), serial: ++this.#serial };
      const job = { request, command: this.commands.get(command), sender, startedAt: 0, postponed: undefined };
      if (job.command?.picture === "reads") this.#readers++;
      if ("waiting" in sender) sender.waiting++;
      this.#unstarted.push(job);
    }
  }

  /** Runs the queued requests in order, until one that is postponed blocks the rest. */
  *#serve(atPoll: boolean): Generator<void> {
    this.#isServing = true;
    yield* this.#recheckPostponed(atPoll);
    yield* this.#startJobs();
    this.#flush();
    while (this.#expectsFollowUps) {
      yield* this.#startJobs();
      this.#isGivingWay = this.#expectsFollowUps;
      this.#expectsFollowUps = false;
      yield;
      this.#isGivingWay = false;
      yield* this.#startJobs();
    }
    this.#isServing = false;
  }

  *#recheckPostponed(atPoll: boolean): Generator<void> {
    const stillPostponed: Job[] = [];
    this.#isBlocked = false;
    for (const job of this.#postponed) {
      const isDue = !this.#isBlocked && (atPoll || !job.command?.custom);
      if (!(isDue && this.#attempt(job))) {
        stillPostponed.push(job);
        this.#isBlocked ||= job.postponed?.blocking === true;
      }
      yield;
    }
    this.#postponed = stillPostponed;
  }

  *#startJobs(): Generator<void> {
    while (!this.#isBlocked) {
      const job = this.#unstarted.shift();
      if (!job) return;
      job.startedAt = this.#context.clock.presentedMs;
      if (!this.#attempt(job)) this.#postpone(job);
      yield;
    }
  }

  #postpone(job: Job): void {
    this.#postponed.push(job);
    this.#isBlocked = job.postponed?.blocking === true;
    if (this.#isBlocked || !("onPostponed" in job.sender)) return;
    this.#expectsFollowUps = true;
    job.sender.onPostponed();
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
    this.answeredInFrame = this.#context.clock.frameNum;
    if (job.command?.picture === "reads") this.#readers--;
    this.#deliver(answer, job.sender);
    return true;
  }

  #deliver(answer: WireAnswer, sender: Job["sender"]): void {
    if ("onAnswer" in sender) {
      this.#expectsFollowUps = true;
      sender.onAnswer(answer);
    } else {
      sender.waiting--;
      sender.answers += writeAnswer(answer, this.#newline);
    }
  }

  #run({ request, command, sender, postponed }: Job): Outcome {
    if (!request.id) throw new Refusal("ID parameter required");
    if (!request.command) throw new Refusal("CMD parameter required");
    if (!command) throw new Refusal(`unknown command: ${request.command}`);
    // What will follow a follow-up is not known yet, so it may be a reader.
    const mayBeRead = this.#readers > 0 || "onAnswer" in sender;
    if (command.picture === "writes" && mayBeRead) this.#context.game.main.presentedPicture();
    if ("answers" in sender && sender.answers.length > MAX_ANSWER_CHARACTERS) throw new Refusal(ANSWERS_TOO_LONG);
    return postponed ? postponed.check() : command.run(this.#context, request);
  }
}
