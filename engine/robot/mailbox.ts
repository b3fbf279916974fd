/** The two files, or whatever stands in for them. Wrap one to delay, cut or rewrite what passes through it. */
export interface Mailbox {
  /** What `robot_in.txt` holds; undefined if there is none. Throws if it cannot be read, and is then removed. */
  read(): Uint8Array | undefined;
  /** Deletes `robot_in.txt`. If that fails, `read` must not give the same file again. */
  remove(): void;
  /** Replaces `robot_out.txt`. False if it could not; the same answers are offered again at the next poll. */
  write(text: string): boolean;
  /** Whether the client has yet to delete the last `robot_out.txt`. */
  hasUnreadAnswer(): boolean;
}

export class MemoryMailbox implements Mailbox {
  private request: Uint8Array | undefined;
  private answer: string | undefined;

  /** The client's side: writes `robot_in.txt`. */
  put(request: string | Uint8Array): void {
    this.request = typeof request === "string" ? new TextEncoder().encode(request) : request;
  }

  /** The client's side: reads and deletes `robot_out.txt`. */
  take(): string | undefined {
    const { answer } = this;
    this.answer = undefined;
    return answer;
  }

  read(): Uint8Array | undefined {
    return this.request;
  }

  remove(): void {
    this.request = undefined;
  }

  write(text: string): boolean {
    this.answer = text;
    return true;
  }

  hasUnreadAnswer(): boolean {
    return this.answer !== undefined;
  }
}
