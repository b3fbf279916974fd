import { Refusal } from "../../protocol/refusal.ts";
import type { Arguments } from "../arguments.ts";
import type { Session } from "../session.ts";

/** A request's own reply lines, each ending with LF, and its terminal line if that is not a plain `ok`. */
export interface Reply {
  readonly lines?: string;
  readonly terminal?: string;
}

export interface Request {
  readonly name: string;
  /** Its arguments. With fewer than `needs`, this is what the `fail` says. */
  readonly usage: string;
  readonly needs: number;
  /** For the manual. */
  readonly summary: string;
  /** It reads all its arguments before it changes anything, so that a refusal leaves no trace. */
  run(session: Session, args: Arguments): Reply | undefined | Promise<undefined>;
}

/** Runs a step that reads a file. If the file is there but unusable, the refusal says why. */
export async function withCause<Result>(
  refusal: string,
  read: () => Result | undefined | Promise<Result | undefined>,
): Promise<Result> {
  let result: Result | undefined;
  try {
    result = await read();
  } catch (error) {
    throw new Refusal(`${refusal}: ${(error as Error).message}`, { cause: error });
  }
  if (result === undefined) throw new Refusal(refusal);
  return result;
}
