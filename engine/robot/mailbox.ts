/** The engine's side of the two files, or of whatever stands in for them. */
export interface Mailbox {
  /** What `robot_in.txt` holds; undefined if there is none. */
  read(): Uint8Array | undefined;
  /** Deletes `robot_in.txt`. */
  remove(): void;
  /** Replaces `robot_out.txt`. */
  write(text: string): void;
}

export class MemoryMailbox implements Mailbox {
  #request: Uint8Array | undefined;
  #answer: string | undefined;

  /** The client's side: writes `robot_in.txt`. */
  put(request: string | Uint8Array): void {
    this.#request = typeof request === "string" ? new TextEncoder().encode(request) : request;
  }

  /** The client's side: reads and deletes `robot_out.txt`. */
  take(): string | undefined {
    const answer = this.#answer;
    this.#answer = undefined;
    return answer;
  }

  read(): Uint8Array | undefined {
    return this.#request;
  }

  remove(): void {
    this.#request = undefined;
  }

  write(text: string): void {
    this.#answer = text;
  }

  hasUnreadAnswer(): boolean {
    return this.#answer !== undefined;
  }
}
