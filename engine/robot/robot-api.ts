import { messageOf, Refusal } from "../../protocol/refusal.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import type { WireAnswer } from "../../protocol/robot/write-answers.ts";
import { Queue } from "../base/queue.ts";
import { Channel } from "./channel.ts";
import { type CommandContext, type Outcome, Postponed, type RobotCommand, type RobotRequest } from "./command.ts";
import type { Mailbox } from "./mailbox.ts";
import { Params } from "./params.ts";

/** The real engine's intervals. Answering sooner would hide a client whose timeout is too short. */
const SLOW_POLL_MS = 500;
const FAST_POLL_MS = 100;
const BACK_TO_SLOW_MS = 5000;

/** Batches that overlap add up. While this many requests are waiting, the next is left in the mailbox. */
const MAX_WAITING_REQUESTS = 500_000;

interface Job {
  readonly request: RobotRequest;
  readonly command: RobotCommand | undefined;
  readonly channel: Channel;
  startedAt: number;
  postponed: Postponed | undefined;
}

/** Polls the mailboxes, runs their requests in one queue, and gathers the answers. */
export class RobotApi {
  /** By lower-case name. The script adds its own. */
  readonly commands: Map<string, RobotCommand>;
  readonly #channels = new Set<Channel>();
  readonly #client: Channel | undefined;
  /** The batches that have been taken from a mailbox. They join the queue at the next poll. */
  #arrived: { channel: Channel; requests: readonly WireRequest[] }[] = [];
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
    this.#client = mailbox && new Channel(mailbox, context, newline);
  }

  /** Whether a request that has been taken is still unanswered. */
  get busy(): boolean {
    return this.#channels.size > 0;
  }

  get msUntilPoll(): number {
    return this.#polledAt + this.#intervalMs - this.#context.clock.now;
  }

  /** How long the oldest of the script's postponed commands has been pending. */
  get customPendingMs(): number {
    const oldest = this.#postponed.find((job) => job.command?.custom);
    return oldest ? this.#context.clock.now - oldest.startedAt : 0;
  }

  get awaitsPromise(): boolean {
    return this.#postponed.some((job) => job.postponed?.onPromise);
  }

  /** Takes the client's batch, if a whole one is there. It runs at the next poll. */
  collect(): boolean {
    const hasRoom = this.#unstarted.length + this.#postponed.length < MAX_WAITING_REQUESTS;
    return this.#client !== undefined && hasRoom && this.#take(this.#client);
  }

  /** Takes the batch of a mailbox that is used once. Its answers go to it alone. */
  collectFrom(mailbox: Mailbox): boolean {
    return this.#take(new Channel(mailbox, this.#context, this.#newline));
  }

  /** Writes the answers of every batch that is done. */
  #flush(): void {
    for (const channel of this.#channels) {
      channel.flush();
      const done = channel.waiting === 0;
      if (done && !this.#arrived.some((batch) => batch.channel === channel)) this.#channels.delete(channel);
    }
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
    if (dropped.length > 0 || [...this.#channels].some((channel) => channel.hasUnwrittenAnswers)) {
      const waiting = dropped[0] ? `: request ${dropped[0].id} (${dropped[0].command}) was still waiting` : "";
      this.#context.log.problem("mailbox", `shutting down with a batch unanswered${waiting}`);
    }
    this.#channels.clear();
  }

  #take(channel: Channel): boolean {
    const requests = channel.take();
    if (!requests) return false;
    this.#channels.add(channel);
    this.#arrived.push({ channel, requests });
    return true;
  }

  *#poll(listening: boolean): Generator<void> {
    const { now } = this.#context.clock;
    this.#polledAt = now;
    if (listening) this.collect();
    if (this.busy) {
      const accepted = this.#arrived.splice(0);
      for (const { channel, requests } of accepted) this.#enqueue(channel, requests);
      yield* this.#serve(true);
      if (accepted.length > 0 || this.busy) this.#activeAt = now;
    }
    this.#intervalMs = now - this.#activeAt > BACK_TO_SLOW_MS ? SLOW_POLL_MS : FAST_POLL_MS;
  }

  #enqueue(channel: Channel, requests: readonly WireRequest[]): void {
    const { dialect } = this.#context;
    for (const { id, command, params } of requests) {
      if (!command && !dialect.refusesMissingCommand) continue;
      const request = { id, command, params: new Params(params, dialect), serial: ++this.#serial };
      const job = { request, command: this.commands.get(command), channel, startedAt: 0, postponed: undefined };
      if (job.command?.picture === "reads") this.#readers++;
      channel.waiting++;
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
      if (!job.postponed) job.startedAt = this.#context.clock.now;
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
    job.channel.waiting--;
    job.channel.add(answer);
    return true;
  }

  #run({ request, command, channel, postponed }: Job): Outcome {
    if (!request.id) throw new Refusal("ID parameter required");
    if (!request.command) throw new Refusal("CMD parameter required");
    if (!command) throw new Refusal(`unknown command: ${request.command}`);
    if (command.picture === "writes" && this.#readers > 0) this.#context.game.main.presentedPicture();
    if (channel.overflow) throw new Refusal(channel.overflow);
    return postponed ? postponed.check() : command.run(this.#context, request);
  }
}
