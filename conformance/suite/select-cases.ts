import picomatch from "picomatch";
import { SetupError } from "../../platform/setup-error.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";
import type { Case, Origin } from "./case.ts";

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

export interface Selection {
  readonly dialect: DialectName;
  /** A case is kept if its name contains one of these, or matches it as a glob. */
  readonly filter?: readonly string[];
  /** A case is dropped if its name contains one of these, or matches it as a glob. */
  readonly exclude?: readonly string[];
  readonly origin?: readonly Origin[];
  /** Sections of the protocol document, by number or by name. */
  readonly section?: readonly string[];
  readonly shard?: Shard;
}

/** A glob names a case by its whole name or by its end, so that it holds wherever the case's folder is. */
export function nameMatcher(glob: string): (name: string) => boolean {
  const matches = picomatch(glob, { dot: true, nonegate: true });
  return (name) => name.split("/").some((_, from, parts) => matches(parts.slice(from).join("/")));
}

/** Throws rather than select nothing, since a run of no cases would pass for a success. */
export function selectCases<Script>(cases: Case<Script>[], selection: Selection): Case<Script>[] {
  const { dialect, filter, exclude, origin, section, shard } = selection;
  let chosen = cases;
  const keep = (wanted: (testCase: Case, index: number) => boolean, whyNone: string): void => {
    chosen = chosen.filter(wanted);
    if (chosen.length === 0) throw new SetupError(`no case is selected: ${whyNone}`);
  };
  keep(() => true, "the only text file there is the list of known failures");
  if (filter) keep(namedByAny(filter), `no name matches --filter ${filter.join(" or ")}`);
  if (exclude) {
    const isExcluded = namedByAny(exclude.filter((text) => text !== ""));
    keep((testCase) => !isExcluded(testCase), "--exclude leaves none");
  }
  if (origin) {
    keep(({ header }) => origin.some((name) => name === header.origin), `none has --origin ${origin.join(" or ")}`);
  }
  if (section) keep(citesAny(section, cases), `none is about --section ${section.join(" or ")}`);
  keep(({ header }) => header.dialects.includes(dialect), `none holds in --dialect ${dialect}`);
  if (shard) keep((_, index) => index % shard.count === shard.index - 1, "there are more shards than cases");
  return chosen;
}

function namedByAny(texts: readonly string[]): (testCase: Case) => boolean {
  const globs = texts.filter((text) => text !== "").map(nameMatcher);
  return ({ name }) => texts.some((text) => name.includes(text)) || globs.some((matches) => matches(name));
}

/** A section that none of `cases` cites is refused, so that a misspelt one among several is not passed over. */
function citesAny(wanted: readonly string[], cases: readonly Case[]): (testCase: Case) => boolean {
  const cited = [...new Set(cases.flatMap(({ header }) => header.sections))].sort();
  const sections = wanted.flatMap((text) => {
    const found = cited.filter((section) => namesOf(section).includes(text.trim().toLowerCase()));
    if (found.length > 0) return found;
    throw new SetupError(`no case is about --section ${text}; the cases cite ${cited.join(", ") || "none"}`);
  });
  return ({ header }) => header.sections.some((section) => sections.includes(section));
}

/** `2.1 Quoting` also goes by `2`, `2.1` and `quoting`, and `key.down / key.up` by either half. */
function namesOf(section: string): string[] {
  const whole = section.toLowerCase();
  const [, number, chapter, title] = /^((\d+)[.\d]*) (.*)/.exec(whole) ?? [];
  return [whole, ...whole.split(" / "), number, chapter, title].filter((name) => name !== undefined);
}
