import type { AnySession } from "../../kit/session/session.ts";
import type { CommandHelp, ElementDetails, State, TreeRow } from "../api.ts";

/** One window as it is now. Looking through it changes nothing that a client can see. */
export interface View {
  png(): Uint8Array;
  rows(): TreeRow[];
  details(id: string): Promise<ElementDetails | undefined>;
  /** The id of the element on top at a point of the canvas. */
  elementAt(x: number, y: number): string | undefined;
}

/** What is inspected: an engine or a host. */
export interface Subject {
  readonly harness: AnySession;
  state(): Omit<State, "lastSeq" | "findings">;
  commands(): CommandHelp[];
  /** Throws if a reset would lose what is running and not bring it back. */
  checkReset?(): void;
  /** The first window by default. Throws an `HttpError` if there is none to show. */
  view(window: string | undefined): View;
}

/** Numbers the objects it is shown, from 1, moving on whenever one differs from the last. */
export class Changes {
  private last: object | undefined;
  private count = 0;

  numberOf(current: object): number {
    if (current !== this.last) this.count++;
    this.last = current;
    return this.count;
  }
}
