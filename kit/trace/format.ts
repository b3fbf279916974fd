// What a recording holds. The inspector's page shares these types, so this file imports only other types.

import type { Point, Rect, Sides, Size } from "../../layout/shapes.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import type { Picture } from "../../render/raster.ts";
import type { FaultStatus } from "../faults/fault-status.ts";
import type { ListPatch } from "./list-patch.ts";

/** The size is that of the canvas, which is the space of every box and of the pointer. */
export interface WindowSummary extends Size {
  readonly name: string;
  /** The picture and the elements stay the same for as long as the version does. */
  readonly version: string;
  readonly minimized: boolean;
  /** Whose input the window obeys. A host's input comes from its studio. */
  readonly mode: "physical" | "virtual" | "studio";
  readonly pointer: Point | null;
  readonly buttons: readonly string[];
  readonly keys: readonly string[];
}

/** One element of a tree that is listed parents first. */
export interface TreeRow {
  /** An element keeps its id for as long as it lasts. */
  readonly id: string;
  readonly depth: number;
  /** A widget's class, or a host's tag with its classes. */
  readonly type: string;
  readonly name: string;
  /** The classes that a style sheet selects it by. */
  readonly classes: readonly string[];
  readonly text: string;
  readonly box: Rect;
  /** Among siblings, the one with the higher order is on top. */
  readonly order: number;
  /** These two are the element's own flags, whatever its ancestors' are. */
  readonly visible: boolean;
  readonly enabled: boolean;
}

export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

export interface NamedValue {
  readonly name: string;
  readonly value: string;
}

export interface MatchedRule extends SourceLine {
  /** `style="…"` and `attributes` stand for what the element's own tag sets. What the running game set has no file. */
  readonly selector: string;
  readonly declarations: readonly NamedValue[];
}

export interface ElementDetails {
  readonly box: Rect;
  /** Null if no template styles the element, as with a list's scroll bar. */
  readonly edges: { readonly margin: Sides; readonly border: Sides; readonly padding: Sides } | null;
  /** Where the element's tag was written. */
  readonly source: SourceLine | null;
  /** What the protocol tells of the element. */
  readonly fields: readonly NamedValue[];
  /** What the protocol does not tell, such as typed text. A password is masked. */
  readonly state: readonly NamedValue[];
  /** The weakest rule comes first. */
  readonly rules: readonly MatchedRule[];
}

/** A journal entry of either protocol, before it has been numbered. */
export interface EntryFields {
  readonly type: string;
  readonly [field: string]: unknown;
}

export interface JournalEntry extends EntryFields {
  readonly seq: number;
  readonly frame: number;
  /** Says that a long text or list was cut short. */
  readonly cut?: true;
}

export interface RecordedEntry extends JournalEntry {
  /** The number of the snapshot that shows the windows as this entry left them. */
  readonly snapshot: number;
  /** Only an answer has this: the number of the snapshot from before its request ran. */
  readonly snapshotBefore?: number;
}

export interface RecordedElement {
  readonly row: TreeRow;
  readonly details: ElementDetails;
}

/** A window at one moment, with its two lists written as changes to those of the snapshot before. */
export interface WindowPatch {
  readonly state: WindowSummary;
  readonly format: Omit<Picture, "ops">;
  /** The id of each picture file that the operations draw, by `KIND:SOURCE`. */
  readonly files: Readonly<Record<string, string>>;
  readonly ops: ListPatch<DrawOp>;
  readonly elements: ListPatch<RecordedElement>;
}

/** The open windows at one moment. A snapshot that equals the one before uses up a number, but is not stored. */
export interface Snapshot {
  readonly number: number;
  readonly windows: readonly WindowPatch[];
}

/** A stretch of the run that can be read, or dropped, by itself. Its first snapshot depends on no earlier one. */
export interface Chapter<Text = string> {
  readonly firstSnapshot: number;
  readonly lastSnapshot: number;
  /** Each is a JSON list, gzipped. A trace has them in base64. */
  readonly entries: Text;
  readonly snapshots: Text;
}

/** A stretch of the run that was dropped to keep the recording within its limits. */
export interface Gap {
  readonly firstSeq: number;
  readonly lastSeq: number;
  readonly requests: number;
  readonly mistakes: number;
}

export type { FaultStatus };

export interface RunSummary {
  readonly kind: "engine" | "host";
  /** The app folder's name, or the class that a host last drew. */
  readonly title: string;
  /** The command or the folder of someone else's engine; null for our own. */
  readonly target: string | null;
  /** A host's clock is its studio's, and a target keeps its own. */
  readonly clock: "real" | "fast" | "manual" | "studio" | "target";
  /** Null for a host, and for another engine. */
  readonly frame: number | null;
  readonly timeMs: number;
  /** The `seq` of the newest journal entry. */
  readonly lastSeq: number;
  /** How many findings lint has made; null if it is off. */
  readonly findings: number | null;
  /** The faults that are set. */
  readonly faults: readonly FaultStatus[];
}

/** A whole recording, as a trace file holds it. */
export interface Trace {
  readonly summary: RunSummary;
  readonly chapters: readonly Chapter[];
  readonly gaps: readonly Gap[];
  /** The picture files in base64, by id. */
  readonly files: Readonly<Record<string, string>>;
}
