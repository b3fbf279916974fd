import { Queue } from "../../engine/base/queue.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import type { WireAnswer } from "../../protocol/robot/write-answers.ts";
import { AnswerFile } from "./answer-file.ts";
import { BatchForwarder } from "./batch-forwarder.ts";
import type { Call, Interceptor, Respond, Send } from "./chain.ts";
import type { Forwarder } from "./forwarder.ts";
import { MAY_HAVE_OWN_COMMAND, type OwnCommand } from "./own-commands.ts";
import { requestsOf, type WriteReply } from "./robot-calls.ts";
import { throughWrappers, type Wrapper, wraps } from "./wrappers.ts";

export interface CommandQueueOptions {
  readonly wrappers: readonly Wrapper<WireRequest, WireAnswer>[];
  /** These stand behind the wrappers, and each runs only once all the requests before it are answered. */
  readonly own: readonly OwnCommand[];
  readonly writeReply: WriteReply;
  /** A way into the game that costs no polls. If there is one, every batch takes it. */
  readonly direct?: Forwarder | undefined;
  hasEnded(): boolean;
}

interface Batch {
  readonly call: Call;
  readonly file: AnswerFile;
  isAdmitted: boolean;
}

/** One of the client's requests. */
interface Job {
  readonly request: WireRequest;
  readonly batch: Batch;
  readonly isWrapped: boolean;
  /** Where its answer goes among the others: the rank of the last answer that the game gave for it. */
  rank: number;
}

const commandOf = ({ command }: WireRequest): string => command;

/**
 * Lets wrappers answer Robot requests, under the protocol's rules. Requests start in order. A wrapped one starts when
 * those before it are answered or postponed, and holds back those after it until it is too.
 */
export class CommandQueue {
  readonly #options: CommandQueueOptions;
  readonly #unstarted = new Queue<Job>();
  /** The started jobs that have no answer yet, in order, each with the promise of its end. */
  readonly #running = new Map<Job, Promise<void>>();
  /** The running jobs that are not postponed: one that is wrapped, or any number that are not. */
  readonly #blocking = new Set<Job>();
  /** Batches that overlap in the two files share one answer file. */
  readonly #sharedFile: AnswerFile;
  #isBlockedByWrapper = false;
  #forwarder: Forwarder | undefined;
  #batchesPassedOn = 0;
  #lastRank = 0;
  #isStarting = false;

  constructor(options: CommandQueueOptions) {
    this.#options = options;
    this.#forwarder = options.direct;
    this.#sharedFile = this.#newFile();
  }

  readonly intercept: Interceptor = (call, respond, next) => {
    if (this.#takes(call)) this.#enqueue(call, respond, next);
    else if (call.via === "library") next(call, respond);
    else this.#passOn(call, respond, next);
  };

  get #isIdle(): boolean {
    return this.#unstarted.length === 0 && this.#running.size === 0;
  }

  #newFile(): AnswerFile {
    return new AnswerFile((answers) => (this.#forwarder ?? this.#options).writeReply(answers));
  }

  #takes(call: Call): boolean {
    const { wrappers, direct } = this.#options;
    const takesAny = direct !== undefined || !this.#isIdle;
    if (!takesAny && wrappers.length === 0 && !MAY_HAVE_OWN_COMMAND.test(call.text)) return false;
    return requestsOf(call).some((request) => takesAny || this.#isWrapped(request));
  }

  #isWrapped({ id, command }: WireRequest): boolean {
    return id !== "" && command !== "" && (wraps(this.#options.wrappers, command) || wraps(this.#options.own, command));
  }

  /** A batch of ours that overlaps this one in the files waits for it, and their answers are merged. */
  #passOn(call: Call, respond: Respond, next: Send): void {
    this.#batchesPassedOn++;
    next(call, (reply) => {
      this.#batchesPassedOn--;
      if (this.#sharedFile.isOpen) this.#sharedFile.prepend(reply, respond);
      else respond(reply);
      this.#startJobs();
    });
  }

  #enqueue(call: Call, respond: Respond, next: Send): void {
    const requests = requestsOf(call);
    const batch = { call, file: call.via === "transport" ? this.#sharedFile : this.#newFile(), isAdmitted: false };
    batch.file.expect(requests.length, respond);
    for (const request of requests)
      this.#unstarted.push({ request, batch, isWrapped: this.#isWrapped(request), rank: 0 });
    this.#forwarder ??= new BatchForwarder(next, () => this.#upcoming(), this.#options.writeReply);
    this.#forwarder.admit(call, () => {
      batch.isAdmitted = true;
      this.#startJobs();
    });
  }

  *#upcoming(): Generator<WireRequest> {
    for (const { request } of this.#unstarted) yield request;
  }

  #startJobs(): void {
    // A job that is answered at once comes back here.
    if (this.#isStarting || !this.#forwarder) return;
    this.#isStarting = true;
    for (let job = this.#unstarted.first; job && this.#mayStart(job); job = this.#unstarted.first) {
      this.#unstarted.shift();
      this.#start(job, this.#forwarder);
    }
    this.#isStarting = false;
  }

  #mayStart({ batch, isWrapped }: Job): boolean {
    if (!batch.isAdmitted || (batch.file === this.#sharedFile && this.#batchesPassedOn > 0)) return false;
    return this.#blocking.size === 0 || !(isWrapped || this.#isBlockedByWrapper);
  }

  #start(job: Job, forwarder: Forwarder): void {
    const { wrappers, own, hasEnded } = this.#options;
    const { request: cause, batch } = job;
    let hasHadAnswer = false;
    let onEnd = (): void => {};
    job.rank = this.#lastRank;
    this.#blocking.add(job);
    this.#isBlockedByWrapper = job.isWrapped;
    this.#running.set(job, new Promise((resolve) => (onEnd = resolve)));

    const letOthersStart = (): void => {
      this.#blocking.delete(job);
      this.#startJobs();
    };
    const end = (answer: WireAnswer | undefined): void => {
      if (!this.#running.delete(job)) return;
      if (!answer && hasEnded()) batch.file.drop();
      batch.file.add(answer, job.rank);
      onEnd();
      letOthersStart();
      if (this.#isIdle) forwarder.finish?.();
    };
    // If the game gives no answer, nor do we, and the wrappers are left waiting.
    const send = (request: WireRequest, onAnswer: (answer: WireAnswer) => void): void =>
      forwarder.send({
        request,
        cause,
        call: batch.call,
        isRepeat: hasHadAnswer,
        onAnswer: (answer, rank) => {
          hasHadAnswer = true;
          job.rank = rank;
          this.#lastRank = rank;
          if (answer) onAnswer(answer);
          else end(undefined);
        },
        // What a wrapper asks for its own ends, such as frames to wait through, keeps the client's next request waiting.
        onPostponed: () => !hasHadAnswer && request.command === cause.command && letOthersStart(),
      });
    const forward = (request: WireRequest) => new Promise<WireAnswer>((resolve) => send(request, resolve));
    const answerOrForward = async (request: WireRequest): Promise<WireAnswer> => {
      if (!wraps(own, request.command)) return forward(request);
      await this.#endOfJobsBefore(job);
      forwarder.forget?.();
      return throughWrappers(own, commandOf, forward)(request);
    };

    if (hasEnded()) end(undefined);
    else if (job.isWrapped) void throughWrappers(wrappers, commandOf, answerOrForward)(cause).then(end);
    else send(cause, end);
  }

  async #endOfJobsBefore(job: Job): Promise<void> {
    for (const [other, ended] of [...this.#running]) {
      if (other === job) return;
      await ended;
    }
  }
}
