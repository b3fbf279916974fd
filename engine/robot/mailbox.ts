/** The engine's side of the two files, or of whatever stands in for them. */
export interface Mailbox {
  /** What `robot_in.txt` holds; undefined if there is none. */
  read(): Uint8Array | undefined;
  /** Deletes `robot_in.txt`. */
  remove(): void;
  /** Replaces `robot_out.txt`. */
  write(text: string): void;
}
