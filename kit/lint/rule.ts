/** A mistake of the client's. */
export interface Finding {
  readonly rule: string;
  readonly message: string;
}

export interface Rule<Watcher, Context> {
  readonly name: string;
  /** For the manual. */
  readonly finds: string;
  /** Whether it rests on what only our own engine can tell, and so finds nothing in front of another. */
  readonly needsOurEngine?: boolean;
  /** Called afresh for each run, so a rule keeps its state in the closure. */
  watch(report: (message: string) => void, context: Context): Watcher;
}
