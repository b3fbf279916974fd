import type { Captures } from "./captures.ts";

/** One block of an answer file, as a check sees it. */
export interface CheckedAnswer {
  /** `OK`, or `ERROR` and the message. */
  readonly status: string;
  readonly body: readonly string[];
  /** The whole answer file that it came in. */
  readonly fileText: string;
  /** The folder of the two files. */
  readonly folder: string;
}

/** How far the checks on one block have come. */
export interface Reading {
  readonly captures: Captures;
  /** The body lines that `<` lines have matched, by their index. */
  readonly matched: number[];
  /** Whether only lines with the same key must keep their order. */
  readonly looseFields: boolean;
}

export interface Check {
  readonly line: number;
  /** While this check is not met, its batch is sent again. */
  readonly waits?: boolean;
  /** Says what was expected, if the reply does not have it. */
  unmet(reply: CheckedAnswer, reading: Reading): string | undefined | Promise<string | undefined>;
}

export interface ExpectedAnswer {
  readonly id: string;
  readonly line: number;
  status: Check;
  readonly checks: Check[];
}

/** A request file and the answer file it should get. With no answers listed, none is waited for. */
export interface Batch {
  readonly kind: "batch";
  readonly line: number;
  /** True if the case spells the file out with `|` lines, rather than with `>` and `+` lines. */
  readonly verbatim: boolean;
  readonly lines: ((captures: Captures) => string)[];
  /** The expected answers, in the order in which they should come. */
  answers: ExpectedAnswer[];
  lineEnd: string;
  bom: string;
  /** The file is there before the game starts, rather than sent to it. */
  leftBehind?: { readonly name: string; readonly ageMs: number };
}

/** A step that checks the two files themselves, rather than an answer. */
export type FileCheck = { readonly line: number } & (
  | { readonly kind: "gone" | "kept"; readonly name: string }
  | { readonly kind: "quiet"; readonly forMs: number }
);

export interface RobotScript {
  readonly steps: (Batch | FileCheck)[];
  /** The case relies on the conformance app's scenes and elements. */
  needsApp: boolean;
  /** The answers may order and indent their fields in any way. */
  looseFields: boolean;
  /** What the case would do to a game that someone is using. */
  disturbs?: string;
  /** The commands that the case sends, in lower case. A name that is captured from an answer is `?`. */
  readonly commands: string[];
}

export const isBatch = (step: Batch | FileCheck): step is Batch => step.kind === "batch";

export const leavesFilesBehind = ({ steps }: RobotScript): boolean =>
  steps.some((step) => isBatch(step) && step.leftBehind);

export function textOf(batch: Batch, captures: Captures): string {
  const lines = batch.lines.map((line) => line(captures));
  if (!batch.verbatim) lines.push("===");
  return batch.bom + lines.map((line) => line + batch.lineEnd).join("");
}
