import pLimit from "p-limit";
import type { Case, Mismatch, Target } from "./case.ts";
import { GiveUpRule } from "./give-up.ts";
import { entryFor, type KnownFailure } from "./known-failures.ts";
import { withTimeLimit } from "./time-limit.ts";

export type CaseOutcome =
  | { readonly status: "passed" }
  | { readonly status: "failed"; readonly mismatch: Mismatch }
  | { readonly status: "skipped"; readonly reason: string }
  | { readonly status: "known-failure"; readonly known: KnownFailure; readonly mismatch: Mismatch }
  | { readonly status: "unexpected-pass"; readonly known: KnownFailure }
  | { readonly status: "abandoned" };

export type CaseResult = CaseOutcome & { readonly testCase: Case; readonly durationMs: number };

interface RunOptions {
  readonly timeLimitMs: number;
  readonly jobs: number;
  readonly knownFailures?: readonly KnownFailure[];
  /** Called as each case ends, which with several jobs is not in their order. */
  onResult?(result: CaseResult): void;
}

/** Plays each case on the target. The results are in the order of the cases. */
export function runSuite<Script>(
  cases: readonly Case<Script>[],
  target: Target<Script>,
  options: RunOptions,
): Promise<CaseResult[]> {
  const giveUpRule = new GiveUpRule();

  async function judge(testCase: Case<Script>): Promise<CaseOutcome> {
    const reason = target.skips?.(testCase);
    if (reason !== undefined) return { status: "skipped", reason };
    const known = entryFor(options.knownFailures ?? [], testCase.name);
    if (!(await giveUpRule.admits({ mayHang: known !== undefined }))) return { status: "abandoned" };

    const mismatch = await withTimeLimit(options.timeLimitMs, async (timeUp) => {
      const found = await target.play(testCase, timeUp);
      if (!found || !timeUp.aborted) giveUpRule.endedInTime();
      else if (!known) giveUpRule.timedOut();
      return found;
    });
    if (mismatch) return known ? { status: "known-failure", known, mismatch } : { status: "failed", mismatch };
    // A line that covers several cases is right for as long as any of them fails.
    return known?.names.length === 1 ? { status: "unexpected-pass", known } : { status: "passed" };
  }

  return pLimit(target.isShared ? 1 : options.jobs).map(cases, async (testCase) => {
    const startedAt = performance.now();
    const result = { ...(await judge(testCase)), testCase, durationMs: performance.now() - startedAt };
    options.onResult?.(result);
    return result;
  });
}
