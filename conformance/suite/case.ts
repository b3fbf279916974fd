import type { DialectName, ProtocolName } from "../../protocol/dialect-table.ts";

/** Where a case's expectations came from, and how a report says so. */
export const ORIGINS = {
  document: "the protocol document",
  source: "a reading of the real engine's source",
  understudy: "Understudy's own choice, where the document and the engine leave room",
  recording: "a recording of a host",
  proposal: "a proposed change to the protocol",
} as const;
export type Origin = keyof typeof ORIGINS;
export const ORIGIN_NAMES = Object.keys(ORIGINS) as Origin[];

/** What a case says about itself, in the `#@ name: value` lines at its top. All of it is optional. */
export interface CaseHeader {
  /** The comment on the first line. */
  title: string;
  sections: string[];
  dialects: readonly DialectName[];
  origin?: Origin;
}

export interface Case<Script = unknown> {
  /** The case's path without `.txt`, with forward slashes. A built-in case's path starts at its protocol's folder. */
  readonly name: string;
  readonly file: string;
  readonly header: CaseHeader;
  readonly script: Script;
}

/** One protocol's kind of case file. */
export interface CaseFormat<Script> {
  readonly protocol: ProtocolName;
  /** How the names of the built-in cases about the transport start. They run first, since all the others rest on it. */
  readonly wireGroup: string;
  /** The sections of the protocol document, in its order. */
  readonly sections: readonly string[];
  /** Throws a `SetupError` that names the file and line if the text is no such case. */
  read(text: string, file: string): { header: CaseHeader; script: Script };
}

/** Why a case failed, in enough detail to be understood from a log. */
export interface Mismatch {
  /** The line of the case file that was not met. */
  readonly line: number;
  readonly request: string;
  readonly expected: string;
  readonly got: readonly string[];
  /** A likely cause that lies outside the case. */
  readonly hint?: string;
}

/** Which implementation to judge, and how, under the names of the command's flags. */
export interface TargetFlags {
  readonly dialect: DialectName;
  /** The shell command that starts it. Without this or `dir`, it is ours. */
  readonly target?: string;
  /** The folder of a game that is already running. */
  readonly dir?: string;
  /** The files of plug-ins, which stand in front of it. */
  readonly plugins?: readonly string[] | undefined;
  readonly disturb?: boolean;
  readonly app?: string;
  /** The time limit for one case, in seconds. */
  readonly timeout: number;
  readonly jobs: number;
}

/** An implementation to be judged. */
export interface Target<Script> {
  /** True if it can play only one case at a time. */
  readonly isShared?: boolean;
  /** Why this case cannot be tried on this target, if it cannot. */
  skips?(testCase: Case<Script>): string | undefined;
  /** Plays a case, and leaves nothing running. Once `timeUp` fires it stops waiting for the implementation. */
  play(testCase: Case<Script>, timeUp: AbortSignal): Promise<Mismatch | undefined>;
}
