// What the HTTP API answers. The page shares these types with the server, so this file imports only other types.

import type { FaultStatus, Gap, JournalEntry, RecordedEntry, RunSummary, WindowSummary } from "../kit/trace/format.ts";

export type { Button, PhysicalInput as InputEvent } from "../engine/input/operation.ts";
export type * from "../kit/trace/format.ts";
export type { IncomingAnswer as Answer } from "../protocol/robot/read-answers.ts";

export interface InspectorState extends RunSummary {
  /** Counts from 1, and grows with each reset. */
  readonly run: number;
  readonly paused: boolean;
  readonly ended: boolean;
  /** The open windows. A host has one once it has drawn a frame. */
  readonly windows: readonly WindowSummary[];
  /** Why the last edit of the app was not loaded. */
  readonly mistakes: readonly string[];
  /** What `understudy check` finds in the app's files as they are now, the first cause first. */
  readonly checked: readonly string[];
  /** Grows whenever a file of the app is saved. */
  readonly edits: number;
  /** While a request waits for a clock that stands still, the frames until the game's next poll; otherwise null. */
  readonly framesUntilPoll: number | null;
  /** The `seq` of the last entry before the latest `POST reset`. */
  readonly resetSeq: number;
}

export interface CommandHelp {
  readonly name: string;
  readonly description: string;
  /** The words that a request to a host takes. */
  readonly usage?: string;
  /** What each parameter means, by name. */
  readonly params: Readonly<Record<string, string>>;
}

export interface JournalPage {
  readonly entries: readonly JournalEntry[];
  /** The `since` that asks for what comes after these entries. */
  readonly next: number;
  readonly dropped: { readonly entries: number; readonly bytes: number };
}

/** A part of the recording, which reaches further back than the journal in memory does. */
export interface RecordedEntries {
  readonly entries: readonly RecordedEntry[];
  readonly gaps: readonly Gap[];
}

export interface FaultList {
  readonly available: readonly { readonly name: string; readonly usage: string; readonly does: string }[];
  readonly set: readonly FaultStatus[];
  /** The names of those that are set and have done nothing so far. */
  readonly unfired: readonly string[];
}
