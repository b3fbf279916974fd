/** Whatever stops a client from giving a result. The message says what was asked and what was in the way. */
export class ClientError extends Error {
  override readonly name: string = "ClientError";
}

/** The other side understood the request and said no: `STATUS: ERROR`, or `fail`. */
export class RefusedError extends ClientError {
  override readonly name = "RefusedError";
  /** The other side's own message. */
  readonly reason: string;

  constructor(request: string, reason: string) {
    super(`${request}: ${reason}`);
    this.reason = reason;
  }
}

/** An answer, or a condition, did not come in time. */
export class TimeoutError extends ClientError {
  override readonly name = "TimeoutError";
}

const MAX_QUOTED_CHARACTERS = 80;

/** The start of a request, short enough for a message. */
export function excerpt(text: string): string {
  return text.length > MAX_QUOTED_CHARACTERS ? `${text.slice(0, MAX_QUOTED_CHARACTERS)}...` : text;
}

/** A longer delay would overflow a timer, which then fires at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

export const DEFAULT_TIMEOUT_MS = 10_000;
