import type { Budget } from "../limits.ts";
import type { Compound, Selectable } from "./compound.ts";
import type { Keyframes } from "./keyframes.ts";
import type { StyleRule } from "./lss.ts";
import type { Selector } from "./selector.ts";

/** A rule with its position in its file, which settles ties. */
export interface RankedRule {
  readonly rule: StyleRule;
  readonly rank: number;
}

const STEPS_PER_LOOK_UP = 2;

/** An index of entries by the most selective name in a compound: its id, or else a class, or else its tag. */
class ByName<Entry> {
  readonly #ids = new Map<string, Entry>();
  readonly #classes = new Map<string, Entry>();
  readonly #tags = new Map<string, Entry>();

  /** Finds or creates a compound's entry. A compound that has no name has none. */
  entryFor({ id, classes, tag }: Compound, create: () => Entry): Entry | undefined {
    const name = id ?? classes[0] ?? tag;
    if (name === undefined) return undefined;
    const entries = id ? this.#ids : classes[0] ? this.#classes : this.#tags;
    const entry = entries.get(name) ?? create();
    entries.set(name, entry);
    return entry;
  }

  /** Adds the entries for all of an element's names to `found`. */
  collect({ id, classes, tag }: Selectable, found: Set<Entry>, budget: Budget): void {
    budget.spend(STEPS_PER_LOOK_UP + classes.length);
    const add = (entry: Entry | undefined): unknown => entry && found.add(entry);
    add(this.#tags.get(tag));
    if (id !== "") add(this.#ids.get(id));
    for (const name of classes) add(this.#classes.get(name));
  }
}

/** The rules whose subject has one name. Those that need a named ancestor are indexed by that name too. */
interface Bucket {
  readonly rules: RankedRule[];
  byAncestor: ByName<RankedRule[]> | undefined;
}

const newBucket = (): Bucket => ({ rules: [], byAncestor: undefined });

/** A class's stylesheet, as its files in the order of the cascade. Classes share the files that they import. */
export type Sheet = readonly SheetFile[];

/** What one LSS file holds, indexed so that an element is tried against few of its rules. */
export class SheetFile {
  readonly #bySubject = new ByName<Bucket>();
  readonly #nameless = newBucket();

  constructor(
    readonly rules: readonly StyleRule[],
    readonly keyframes: ReadonlyMap<string, Keyframes>,
  ) {
    for (const [rank, rule] of rules.entries()) this.#listFor(rule.selector).push({ rule, rank });
  }

  /** Gives lists that between them hold every rule that could match the element, each rule once. */
  candidatesFor(element: Selectable, budget: Budget): Set<readonly RankedRule[]> {
    const buckets = new Set([this.#nameless]);
    this.#bySubject.collect(element, buckets, budget);
    const lists = new Set<RankedRule[]>();
    for (const { rules, byAncestor } of buckets) {
      if (rules.length > 0) lists.add(rules);
      if (byAncestor)
        for (let holder = element.parent; holder; holder = holder.parent) byAncestor.collect(holder, lists, budget);
    }
    return lists;
  }

  #listFor({ subject, unknownPseudoClasses }: Selector): RankedRule[] {
    const bucket = this.#bySubject.entryFor(subject, newBucket) ?? this.#nameless;
    // An unknown pseudo-class is reported whenever it is reached, so its rule must always be tried.
    const ancestor = unknownPseudoClasses.length === 0 ? namedAncestor(subject) : undefined;
    if (!ancestor) return bucket.rules;
    bucket.byAncestor ??= new ByName();
    return bucket.byAncestor.entryFor(ancestor, () => []) ?? bucket.rules;
  }
}

/** Finds the nearest compound with an id or a class that one of the subject's ancestors must match. */
function namedAncestor(subject: Compound): Compound | undefined {
  for (let compound = subject; compound.left; compound = compound.left) {
    const { left, combinator } = compound;
    if ((combinator === " " || combinator === ">") && (left.id || left.classes.length > 0)) return left;
  }
  return undefined;
}

export const EMPTY_SHEET: Sheet = [];
