import { messageOf } from "../../protocol/refusal.ts";
import { readRequests, type WireRequest } from "../../protocol/robot/read-requests.ts";
import { type WireAnswer, writeAnswer } from "../../protocol/robot/write-answers.ts";
import type { Services } from "../base/services.ts";
import type { Mailbox } from "./mailbox.ts";

/** What one answer file may hold. It is far below the longest possible string, and far above any real batch. */
const MAX_ANSWER_CHARACTERS = 128 * 1024 * 1024;

/** One client's mailbox, and the answers gathered for it until its whole batch is done. */
export class Channel {
  /** Requests taken from this mailbox and not yet answered. */
  waiting = 0;
  #answers: string[] = [];
  #characters = 0;
  readonly #mailbox: Mailbox;
  readonly #services: Services;
  readonly #newline: string;

  constructor(mailbox: Mailbox, services: Services, newline: string) {
    this.#mailbox = mailbox;
    this.#services = services;
    this.#newline = newline;
  }

  get hasUnwrittenAnswers(): boolean {
    return this.#answers.length > 0;
  }

  /** Why no further request of this batch can be run, if so. */
  get overflow(): string | undefined {
    return this.#characters > MAX_ANSWER_CHARACTERS ? "the batch's answers are over the limit of 128 MB" : undefined;
  }

  /** Takes a complete request file out of the mailbox. Undefined if there is none. */
  take(): readonly WireRequest[] | undefined {
    let requests: readonly WireRequest[] | undefined = [];
    try {
      const bytes = this.#mailbox.read();
      requests = bytes && readRequests(new TextDecoder().decode(bytes));
    } catch (error) {
      this.#services.log.problem("mailbox", messageOf(error));
      this.add({ id: "", status: "ERROR", message: messageOf(error) });
    }
    if (requests) this.#mailbox.remove();
    return requests;
  }

  add(answer: WireAnswer): void {
    const text = writeAnswer(answer, this.#newline);
    this.#answers.push(text);
    this.#characters += text.length;
  }

  /** Writes the answers if no request is still waiting. */
  flush(): void {
    if (this.waiting > 0 || this.#answers.length === 0) return;
    this.#mailbox.write(this.#services.dialect.byteOrderMark + this.#answers.join(""));
    this.#answers = [];
    this.#characters = 0;
  }
}
