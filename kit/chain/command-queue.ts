import { Queue } from "../../protocol/queue.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import type { WireAnswer } from "../../protocol/robot/write-answers.ts";
import { AnswerFile } from "./answer-file.ts";
import { BatchForwarder } from "./batch-forwarder.ts";
import type { Call, Interceptor, Respond, Send } from "./chain.ts";
import type { Forwarder } from "./forwarder.ts";
import { MAY_HAVE_OWN_COMMAND, type OwnCommand } from "./own-commands.ts";
import { requestsOf, type WriteReply } from "./robot-calls.ts";
import { HANDED_ON, meetsNoMore, throughWrappers, type Wrapper, wraps } from "./wrappers.ts";

export interface CommandQueueOptions {
  readonly wrappers: readonly Wrapper<WireRequest, WireAnswer>[];
  /** Our own commands. They stand behind the wrappers, and each waits until all earlier requests are answered. */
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
  /** Where the job's answer goes among the others: the rank of the last answer that the game gave for it. */
  rank: number;
}

const commandOf = ({ command }: WireRequest): string => command;

/**
 * Lets wrappers answer Robot requests, under the protocol's rules. Requests start in order. A wrapped one starts when
 * those before it are answered or postponed, and holds back those after it until it is too.
 *
 * That would cost a real game a poll for each request. So there, wrappers that have just handed a request on are given
 * the next one at once, and the two share a batch.
 */
export class CommandQueue {
  readonly #options: CommandQueueOptions;
  readonly #unstarted = new Queue<Job>();
  /** The started jobs that have no answer yet, in order, each with the promise of its end. */
  readonly #running = new Map<Job, Promise<void>>();
  /** The running jobs that are not postponed. */
  readonly #blocking = new Set<Job>();
  /** Batches that overlap in the two files share one answer file. */
  readonly #sharedFile: AnswerFile;
  /** Whether wrappers are still at work on the job that was started last. */
  #isBlockedByWrapper = false;
  /** The command of the last wrapped job, if its wrappers only handed it on. */
  #handedOn: string | undefined;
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

  #mayStart({ batch, isWrapped, request }: Job): boolean {
    if (!batch.isAdmitted || (batch.file === this.#sharedFile && this.#batchesPassedOn > 0)) return false;
    if (this.#blocking.size === 0) return true;
    if (this.#isBlockedByWrapper) return false;
    if (!isWrapped) return true;
    return this.#handedOn !== undefined && meetsNoMore(this.#options.wrappers, request.command, this.#handedOn);
  }

  #start(job: Job, forwarder: Forwarder): void {
    const { hasEnded } = this.#options;
    const { request: cause, batch } = job;
    let hasHadAnswer = false;
    let onEnd = (): void => {};
    const startsEarly = this.#blocking.size > 0;
    job.rank = this.#lastRank;
    this.#blocking.add(job);
    this.#isBlockedByWrapper = false;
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
    const endInTurn = async (answer: WireAnswer): Promise<void> => {
      // An answer that the game had no part in must not overtake those that the game is still to give.
      if (!hasHadAnswer) {
        await this.#endOfJobsBefore(job);
        job.rank = this.#lastRank;
      }
      end(answer);
    };

    if (hasEnded()) end(undefined);
    else if (job.isWrapped) void this.#runWrappers(job, send).then(startsEarly ? endInTurn : end);
    else send(cause, end);
  }

  #runWrappers(job: Job, send: (request: WireRequest, onAnswer: (answer: WireAnswer) => void) => void) {
    const { wrappers, own, direct } = this.#options;
    const toGame = (request: WireRequest): Promise<WireAnswer> => {
      const answered = new Promise<WireAnswer>((resolve) => send(request, resolve));
      if (!direct) HANDED_ON.add(answered);
      return answered;
    };
    const toOwn = async (request: WireRequest): Promise<WireAnswer> => {
      await this.#endOfJobsBefore(job);
      this.#forwarder?.forget?.();
      return throughWrappers(own, commandOf, toGame)(request);
    };
    const forward = (request: WireRequest) => (wraps(own, request.command) ? toOwn : toGame)(request);
    const answered = throughWrappers(wrappers, commandOf, forward)(job.request);
    this.#isBlockedByWrapper = !HANDED_ON.has(answered);
    this.#handedOn = this.#isBlockedByWrapper ? undefined : job.request.command;
    return answered;
  }

  async #endOfJobsBefore(job: Job): Promise<void> {
    for (const [other, ended] of [...this.#running]) {
      if (other === job) return;
      await ended;
    }
  }
}
