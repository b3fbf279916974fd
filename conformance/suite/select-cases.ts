import picomatch from "picomatch";
import { SetupError } from "../../platform/setup-error.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";
import type { Case } from "./case.ts";

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

export interface Selection {
  readonly dialect: DialectName;
  /** A case is kept if its name contains one of these, or matches it as a glob. */
  readonly filter?: readonly string[];
  readonly shard?: Shard;
}

/** A glob names a case by its whole name or by its end, so that it holds wherever the case's folder is. */
export function nameMatcher(glob: string): (name: string) => boolean {
  const matches = picomatch(glob, { dot: true, nonegate: true });
  return (name) => name.split("/").some((_, from, parts) => matches(parts.slice(from).join("/")));
}

/** Never selects nothing: a run of no cases would pass for a success. */
export function selectCases<Script>(cases: Case<Script>[], { dialect, filter, shard }: Selection): Case<Script>[] {
  let chosen = cases;
  const keep = (wanted: (testCase: Case, index: number) => boolean, whyNone: string): void => {
    chosen = chosen.filter(wanted);
    if (chosen.length === 0) throw new SetupError(`no case is selected: ${whyNone}`);
  };
  keep(() => true, "the only text file there is the list of known failures");
  if (filter) {
    const globs = filter.filter((text) => text !== "").map(nameMatcher);
    keep(
      ({ name }) => filter.some((text) => name.includes(text)) || globs.some((matches) => matches(name)),
      `no name matches --filter ${filter.join(" or ")}`,
    );
  }
  keep(({ header }) => header.dialects.includes(dialect), `none holds in --dialect ${dialect}`);
  if (shard) keep((_, index) => index % shard.count === shard.index - 1, "there are more shards than cases");
  return chosen;
}
