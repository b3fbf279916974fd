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

export interface CommandDescription {
  readonly name: string;
  readonly description: string;
  /** What each parameter means, by name. Undefined for a script's command that does not say. */
  readonly params: Readonly<Record<string, string>> | undefined;
}

export interface RobotCommand extends CommandDescription {
  /** What an OK answer holds, for the manual. */
  readonly answer?: string;
  /** The script's commands are checked again only at polls. */
  readonly custom?: boolean;
  /** How it touches the picture. A reader sees the frame as presented, whatever a writer just before it changed. */
  readonly picture?: "reads" | "writes";
  run(game: Game, request: Request): Outcome;
}
