import type { RequestDescription } from "../../protocol/preview/requests.ts";
import type { Arguments } from "../arguments.ts";
import type { PreviewSession } from "../session.ts";

/** A request's own reply lines, each ending with LF, and its terminal line if that is not a plain `ok`. */
export interface HandlerReply {
  /** A frame's lines come in pieces, of which the long one is already in UTF-8. */
  readonly lines?: string | readonly (string | Uint8Array)[];
  readonly terminal?: string;
}

/** A handler reads all its arguments before it changes anything, so that a `Refusal` leaves no trace. */
export type Handler = (
  session: PreviewSession,
  args: Arguments,
) => HandlerReply | undefined | Promise<HandlerReply | undefined>;

export type RequestTable = ReadonlyMap<string, RequestDescription & { readonly run: Handler }>;
