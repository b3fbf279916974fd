import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import type { WireAnswer } from "../../protocol/robot/write-answers.ts";
import type { Call } from "./chain.ts";
import type { WriteReply } from "./robot-calls.ts";

/** A single Robot request on its way to the game, on behalf of one of the client's. */
export interface Forwarded {
  readonly request: WireRequest;
  /** The client's request, and the batch that it came in. */
  readonly cause: WireRequest;
  readonly call: Call;
  /** Whether it follows an answer that was given for the same cause. It then waits for the next poll, so that time passes. */
  readonly isRepeat: boolean;
  /** There is no answer if the game dropped the request or has ended. `rank` rises in the order in which the game answered. */
  onAnswer(answer: WireAnswer | undefined, rank: number): void;
  /** The game has postponed it, and lets the requests after it run. Only our own engine tells this. */
  onPostponed(): void;
}

/** Takes single requests to a game, in the order in which they are sent. */
export interface Forwarder {
  /** Calls `start` when the game would start on the batch. */
  admit(call: Call, start: () => void): void;
  send(forwarded: Forwarded): void;
  /** The game has been changed in some other way. */
  forget?(): void;
  /** Every request of the client's has been answered. */
  finish?(): void;
  readonly writeReply: WriteReply;
}
