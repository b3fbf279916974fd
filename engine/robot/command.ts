import type { CommandDescription, CommandName } from "../../protocol/robot/commands.ts";
import type { Game } from "../game.ts";
import type { Params } from "./params.ts";

export interface Request {
  readonly id: string;
  readonly command: string;
  readonly params: Params;
  /** 1, 2, 3… over all the requests this engine has read. */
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

export interface RobotCommand extends CommandDescription {
  /** The script's commands are checked again only at polls. */
  readonly custom?: boolean;
  /** How it touches the picture. A reader sees the frame as presented, whatever a writer just before it changed. */
  readonly picture?: "reads" | "writes";
  run(game: Game, request: Request): Outcome;
}

export type CommandRunner = Pick<RobotCommand, "picture" | "run"> & { readonly name: CommandName };
