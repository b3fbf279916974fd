import type { DialectName } from "../../protocol/dialect-table.ts";

/** A mistake of the client's. */
export interface Finding {
  readonly rule: string;
  readonly message: string;
}

export interface RuleDescription {
  readonly name: string;
  /** For the manual: a sentence that says what has happened when the rule has a finding. */
  readonly finds: string;
  /** Whether it rests on what only our own engine can tell, and so finds nothing in front of another. */
  readonly needsOurEngine?: boolean;
  /** The dialect that no longer has the defect which the rule is about. The rule is off in that dialect. */
  readonly fixedIn?: DialectName;
}

/** Makes a finding. The function that it returns withdraws it, for a rule that later learns better. */
export type Report = (message: string) => () => void;

export interface Rule<Watcher, Context> extends RuleDescription {
  /** Called afresh for each run, so a rule keeps its state in the closure. */
  watch(report: Report, context: Context): Watcher;
}
