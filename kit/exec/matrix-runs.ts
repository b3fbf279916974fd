import type { ProtocolName } from "../../protocol/dialect-table.ts";
import { DIALECT_NAMES, type DialectName } from "../../protocol/dialect-table.ts";
import { checkChoice } from "../session/options.ts";

interface MatrixFault {
  /** `NAME` or `NAME=ARG`. */
  readonly fault: string;
  readonly needsOurEngine?: boolean;
  /** A correct client stops under this fault. The run fails only if the command passes and this rule has a finding. */
  readonly refusalRule?: string;
}

/**
 * The faults that a correct client must ride out. The others, such as `exit-pending`, leave it nothing to do but fail.
 * The delays that come with every answer are shorter than their defaults, so that a long suite stays bearable.
 */
export const MATRIX_FAULTS: Readonly<Record<ProtocolName, readonly MatrixFault[]>> = {
  robot: [
    { fault: "slow-start" },
    { fault: "late-scenes" },
    { fault: "crlf" },
    { fault: "raw-captions", needsOurEngine: true },
    { fault: "half-written=50" },
    { fault: "slow-answers=200" },
  ],
  "ui-preview": [
    { fault: "unknown-reply" },
    { fault: "unknown-event" },
    { fault: "unknown-style" },
    { fault: "split-utf8" },
    { fault: "cut-character" },
    { fault: "sticky-reset" },
    { fault: "stderr-noise" },
    { fault: "stall=2000" },
    { fault: "die-mid-frame" },
    { fault: "hello-v2", refusalRule: "unknown-version" },
  ],
};

export interface MatrixRun extends Partial<MatrixFault> {
  /** The name of the run's fault, or else of its dialect. */
  readonly name: string;
  readonly dialect: DialectName;
}

export interface MatrixPlan {
  readonly protocol: ProtocolName;
  /** The dialect in which the faults are tried. */
  readonly dialect: DialectName;
  /** A target has only its own behaviour, so it gets one run without a fault. */
  readonly hasTarget: boolean;
  /** The names of the runs to leave out. */
  readonly skip: readonly string[];
}

export function matrixRuns({ protocol, dialect, hasTarget, skip }: MatrixPlan): MatrixRun[] {
  const plain = hasTarget ? [{ name: "target", dialect }] : DIALECT_NAMES.map((name) => ({ name, dialect: name }));
  const faults = MATRIX_FAULTS[protocol].filter(({ needsOurEngine }) => !(hasTarget && needsOurEngine));
  const runs = [...plain, ...faults.map((each) => ({ ...each, name: each.fault.replace(/=.*/, ""), dialect }))];
  const names = runs.map(({ name }) => name);
  for (const name of skip) checkChoice("run to skip", name, names);
  return runs.filter(({ name }) => !skip.includes(name));
}
