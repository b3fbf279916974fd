import type { Rule } from "../rule.ts";
import type { Exchange, HostState } from "./host-state.ts";

export interface HostWatcher {
  /** A request that the host has carried out. The `HostState` does not hold it yet. */
  exchange?(exchange: Exchange): void;
  /** A request that the host has answered with `fail`. */
  refused?(exchange: Exchange, why: string): void;
  /** The studio has ended the host. */
  finish?(): void;
  /** The host has died, so the studio had no chance to finish. */
  died?(): void;
}

/** A rule that is started afresh for each host. */
export type HostRule = Rule<HostWatcher, HostState>;

export interface StudioWatcher {
  /** Called for each host that the studio starts. */
  watchHost(state: HostState): HostWatcher;
  /** The last host has ended. */
  finish?(): void;
}

/** A rule that judges all the hosts of a run together. */
export type StudioRule = Rule<StudioWatcher, undefined>;

/** A rule that judges each exchange by itself. */
export function onEach(judge: (exchange: Exchange) => string | string[] | undefined): HostRule["watch"] {
  return (report) => ({
    exchange(exchange) {
      for (const message of [judge(exchange) ?? []].flat()) report(message);
    },
  });
}
