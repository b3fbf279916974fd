import type { WireAnswer } from "../../protocol/robot/write-answers.ts";
import { ANSWERS_TOO_LONG, MAX_ANSWER_CHARACTERS } from "../../protocol/robot/write-answers.ts";
import { NO_REPLY, type Reply, type Respond } from "./chain.ts";
import { joinReplies, type WriteReply } from "./robot-calls.ts";

/** Gathers answers until none is missing. The latest batch then gets them all, as it would from a game, and it starts anew. */
export class AnswerFile {
  readonly #writeReply: WriteReply;
  readonly #responds: Respond[] = [];
  readonly #replies: Reply[] = [];
  readonly #answers: { readonly answer: WireAnswer; readonly rank: number }[] = [];
  #missing = 0;
  #characters = 0;
  #isDropped = false;

  constructor(writeReply: WriteReply) {
    this.#writeReply = writeReply;
  }

  get isOpen(): boolean {
    return this.#missing > 0;
  }

  /** A batch has come, for which `add` will be called that many times. */
  expect(count: number, respond: Respond): void {
    this.#missing += count;
    this.#responds.push(respond);
  }

  /** Answers are written by rising rank. A request that gets none counts as done too. */
  add(answer: WireAnswer | undefined, rank: number): void {
    if (answer) this.#answers.push({ answer: this.#withinLimit(answer), rank });
    if (--this.#missing === 0) this.#write();
  }

  /** Takes over the reply to an earlier batch, which went to the game whole. */
  prepend(reply: Reply, respond: Respond): void {
    this.#responds.unshift(respond);
    if (reply.text) this.#replies.push(reply);
  }

  /** A game that ends with a request unanswered writes none of the answers. */
  drop(): void {
    this.#isDropped = true;
  }

  #withinLimit(answer: WireAnswer): WireAnswer {
    if (this.#characters > MAX_ANSWER_CHARACTERS) return { id: answer.id, status: "ERROR", message: ANSWERS_TOO_LONG };
    for (const line of answer.status === "OK" ? answer.body : [answer.message]) this.#characters += line.length + 1;
    return answer;
  }

  #write(): void {
    const ranked = this.#answers.splice(0).sort((a, b) => a.rank - b.rank);
    const replies = this.#replies.splice(0);
    if (ranked.length > 0) replies.push(this.#writeReply(ranked.map(({ answer }) => answer)));
    const [latest, ...earlier] = this.#responds.splice(0).reverse();
    const reply = this.#isDropped ? NO_REPLY : joinReplies(replies);
    this.#characters = 0;
    this.#isDropped = false;
    latest?.(reply);
    for (const respond of earlier.reverse()) respond(NO_REPLY);
  }
}
