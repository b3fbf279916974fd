import type { CommandDescription, CommandName } from "../../protocol/robot/commands.ts";
import type { Services } from "../base/services.ts";
import type { Console } from "../console/console.ts";
import type { Game } from "../game/game.ts";
import type { Params } from "./params.ts";

/** What commands and the engine's own signals act on. */
export interface CommandContext extends Services {
  readonly game: Game;
  readonly console: Console;
}

export interface RobotRequest {
  readonly id: string;
  readonly command: string;
  readonly params: Params;
  /** The request's number among all that this engine has read, from 1. */
  readonly serial: number;
}

/** The lines of an OK answer. A command that cannot answer OK throws a `Refusal`. */
export type Body = readonly string[];

/** A request that is not ready. `check` is called later, until it gives a body. */
export class Postponed {
  constructor(
    /** Whether the requests after this one wait for it. */
    readonly blocking: boolean,
    readonly check: () => Outcome,
    /** Whether it waits for a promise, which cannot settle until the frames give way. */
    readonly onPromise = false,
  ) {}
}

export type Outcome = Body | Postponed;

/** Answers with `then` once `ready` holds. */
export function postponeUntil(ready: () => boolean, then: () => Outcome, { blocking = false } = {}): Postponed {
  const postponed: Postponed = new Postponed(blocking, () => (ready() ? then() : postponed));
  return postponed;
}

export type CommandHandler = (context: CommandContext, request: RobotRequest) => Outcome;

/** The handlers of some of the protocol's commands, by name. */
export type CommandHandlers = { readonly [Name in CommandName]?: CommandHandler };

export interface RobotCommand extends CommandDescription {
  /** Whether it is the script's. Those are checked again only at polls. */
  readonly custom?: boolean;
  /** How it touches the picture. A reader sees the frame as presented, whatever a writer just before it changed. */
  readonly picture?: "reads" | "writes" | undefined;
  readonly run: CommandHandler;
}
