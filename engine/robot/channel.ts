import { messageOf } from "../../protocol/refusal.ts";
import { readRequests, type WireRequest } from "../../protocol/robot/read-requests.ts";
import { type WireAnswer, writeAnswer } from "../../protocol/robot/write-answers.ts";
import type { Game } from "../game.ts";
import type { Mailbox } from "./mailbox.ts";

/** Enough of a file to tell its encoding. */
const HEAD_BYTES = 16;

/** What one answer file may hold. Far below the longest string there can be, and far above any real batch. */
const MAX_ANSWER_CHARACTERS = 128 * 1024 * 1024;

/** One client's mailbox, and the answers gathered for it until its whole batch is done. */
export class Channel {
  /** Requests taken from this mailbox and not yet answered. */
  waiting = 0;
  private answers: string[] = [];
  private characters = 0;
  private incompleteText: string | undefined;

  constructor(
    private readonly mailbox: Mailbox,
    private readonly game: Game,
    private readonly newline: string,
  ) {}

  get hasUnwrittenAnswers(): boolean {
    return this.answers.length > 0;
  }

  /** Why no further request of this batch can be run, if so. */
  get overflow(): string | undefined {
    return this.characters > MAX_ANSWER_CHARACTERS ? "the batch's answers are over the limit of 128 MB" : undefined;
  }

  /** Takes a complete request file out of the mailbox. Undefined if there is none. */
  take(): readonly WireRequest[] | undefined {
    let requests: readonly WireRequest[] | undefined = [];
    try {
      requests = this.read();
    } catch (error) {
      this.game.log.problem("mailbox", messageOf(error));
      this.add({ id: "", status: "ERROR", message: messageOf(error) });
    }
    if (requests) this.mailbox.remove();
    return requests;
  }

  add(answer: WireAnswer): void {
    const text = writeAnswer(answer, this.newline);
    this.answers.push(text);
    this.characters += text.length;
  }

  /** Writes the answers if no request is still waiting. They are kept if the write fails. */
  flush(): void {
    if (this.waiting > 0 || this.answers.length === 0) return;
    const { events, dialect } = this.game;
    const overwroteUnread = events.emit !== undefined && this.mailbox.hasUnreadAnswer();
    if (!this.mailbox.write(dialect.byteOrderMark + this.answers.join(""))) return;
    events.emit?.({ type: "answers-written", count: this.answers.length, overwroteUnread });
    this.answers = [];
    this.characters = 0;
  }

  private read(): readonly WireRequest[] | undefined {
    const bytes = this.mailbox.read();
    const text = bytes && new TextDecoder().decode(bytes);
    const requests = text === undefined ? undefined : readRequests(text);
    if (bytes && !requests && text !== this.incompleteText) this.reportIncomplete(bytes);
    this.incompleteText = requests ? undefined : text;
    return requests;
  }

  private reportIncomplete(bytes: Uint8Array): void {
    const { events, log } = this.game;
    const head = [...bytes.subarray(0, HEAD_BYTES)];
    events.emit?.({ type: "batch-incomplete", bytes: bytes.length, head });
    // As Windows PowerShell's `>` writes it. The real engine would leave it there in silence.
    if (head[0] === 0xff && head[1] === 0xfe)
      log.problem("mailbox", "robot_in.txt is UTF-16, and is not read; write it as UTF-8");
  }
}
