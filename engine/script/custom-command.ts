import { messageOf, Refusal } from "../../protocol/refusal.ts";
import { type Fields, fieldLines } from "../../protocol/robot/write-answers.ts";
import type { Log } from "../base/log.ts";
import { type Outcome, Postponed, type RobotCommand, type RobotRequest } from "../robot/command.ts";

export const PENDING = "@PENDING@";
export const PENDING_ORDERED = "@PENDING-ORDERED@";

export interface CustomRequest {
  /** The `ID` that the client gave the request. It need not be unique. */
  readonly id: string;
  readonly command: string;
  /** Identifies the request, for state kept between calls. */
  readonly serial: number;
  /** How many times the handler has been called for it already. Side effects belong to attempt 0. */
  readonly attempt: number;
  /** Gives a parameter by its name, in any case. A missing one is empty. */
  param(name: string): string;
}

/** What a handler may return: fields, the body's own text, a pending token, or nothing. */
type Reply = Fields | string | undefined;

/** What it throws becomes the request's ERROR. A promise is waited for as `PENDING` is, with no further calls. */
export type CustomHandler = (request: CustomRequest) => Reply | Promise<Reply>;

export interface CommandHelp {
  readonly description?: string;
  /** What each parameter means, by upper-case name. */
  readonly params?: Readonly<Record<string, string>>;
}

export function customCommand(name: string, handler: CustomHandler, help: CommandHelp, log: Log): RobotCommand {
  const refusalOf = (error: unknown) => {
    if (isSlip(error)) log.scriptThrew(`the command ${name}`, error);
    return new Refusal(messageOf(error));
  };
  return {
    name,
    description: help.description ?? "",
    params: help.params,
    custom: true,
    picture: "writes",
    run: (_context, request) => call({ handler, refusalOf }, request, 0),
  };
}

/** A handler throws to refuse a request. These errors come from JavaScript itself, and show a mistake in the handler. */
function isSlip(error: unknown): boolean {
  const isMisuse =
    error instanceof TypeError &&
    /^(Cannot |Assignment to constant)|is not (a function|iterable|a constructor)/.test(error.message);
  return isMisuse || error instanceof ReferenceError;
}

interface Registered {
  readonly handler: CustomHandler;
  refusalOf(error: unknown): Refusal;
}

function call(registered: Registered, request: RobotRequest, attempt: number): Outcome {
  const { id, command, serial, params } = request;
  const { handler, refusalOf } = registered;
  const again = () => call(registered, request, attempt + 1);
  try {
    const reply = handler({ id, command, serial, attempt, param: (name) => params.text(name.toUpperCase()) });
    return reply instanceof Promise ? awaiting(reply, again, refusalOf) : outcomeOf(reply, again);
  } catch (error) {
    throw refusalOf(error);
  }
}

function awaiting(promise: Promise<Reply>, again: () => Outcome, refusalOf: Registered["refusalOf"]): Postponed {
  let settled: (() => Outcome) | undefined;
  promise.then(
    (reply) => {
      settled = () => outcomeOf(reply, again);
    },
    (error) => {
      settled = () => {
        throw refusalOf(error);
      };
    },
  );
  const waiting: Postponed = new Postponed(false, () => settled?.() ?? waiting, true);
  return waiting;
}

function outcomeOf(reply: Reply, again: () => Outcome): Outcome {
  if (typeof reply === "object") return fieldLines(reply ?? {});
  const text = String(reply ?? "");
  if (text.trim().startsWith(PENDING)) return new Postponed(false, again);
  if (text.trim().startsWith(PENDING_ORDERED)) return new Postponed(true, again);
  // The last line gets its line break if it lacks one; otherwise the block's `===` would be lost in it.
  const lines = text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [];
  if (lines.some((line) => line.trim() === "===")) throw new Refusal("the command's answer holds a === line");
  return lines;
}
