import type { Element } from "../tree/element.ts";
import type { Keyframes } from "./keyframes.ts";
import type { StyleRule } from "./lss.ts";

/** A rule with its place in its sheet, which settles ties. */
export interface RankedRule {
  readonly rule: StyleRule;
  readonly rank: number;
}

/** A stylesheet with its imports in place, its rules indexed by the most telling name in their subject. */
export class Sheet {
  private readonly byId = new Map<string, RankedRule[]>();
  private readonly byClass = new Map<string, RankedRule[]>();
  private readonly byTag = new Map<string, RankedRule[]>();
  private readonly others: RankedRule[] = [];

  constructor(
    readonly rules: readonly StyleRule[],
    readonly keyframes: ReadonlyMap<string, Keyframes>,
  ) {
    for (const [rank, rule] of rules.entries()) this.bucketFor(rule).push({ rule, rank });
  }

  /** Lists that between them hold, once, every rule that could match the element. */
  candidatesFor({ id, classes, tag }: Element): (readonly RankedRule[] | undefined)[] {
    const lists = [this.others, this.byTag.get(tag), this.byId.get(id)];
    for (const name of classes.length > 1 ? new Set(classes) : classes) lists.push(this.byClass.get(name));
    return lists;
  }

  private bucketFor({ selector }: StyleRule): RankedRule[] {
    const { id, classes, tag } = selector.subject;
    const name = id ?? classes[0] ?? tag;
    if (name === undefined) return this.others;
    const index = id ? this.byId : classes[0] ? this.byClass : this.byTag;
    const bucket = index.get(name) ?? [];
    index.set(name, bucket);
    return bucket;
  }
}

export const EMPTY_SHEET = new Sheet([], new Map());
