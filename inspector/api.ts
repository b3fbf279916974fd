// What the HTTP API answers. The page shares these types with the server, so this file imports nothing.

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly w: number;
  readonly h: number;
}

export interface Sides {
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly left: number;
}

export interface WindowState {
  readonly name: string;
  /** While this stays the same, so do the picture and the elements. */
  readonly version: string;
  /** The canvas: the space of every box and of the pointer. */
  readonly width: number;
  readonly height: number;
  /** Whose input the window obeys. A host's comes from its studio. */
  readonly mode: "physical" | "virtual" | "studio";
  readonly pointer: { readonly x: number; readonly y: number } | null;
  readonly buttons: readonly string[];
  readonly keys: readonly string[];
}

export interface State {
  readonly kind: "engine" | "host";
  /** The app folder's name, or the class that a host last drew. */
  readonly title: string;
  /** Counts from 1, and grows with each reset. */
  readonly run: number;
  /** A host's clock is its studio's. */
  readonly clock: "real" | "fast" | "manual" | "studio";
  readonly paused: boolean;
  readonly ended: boolean;
  /** Null for a host. */
  readonly frame: number | null;
  readonly timeMs: number;
  /** The open ones. A host has one once it has drawn a frame. */
  readonly windows: readonly WindowState[];
  /** What is wrong with the app's files as they are now. */
  readonly mistakes: readonly string[];
  /** The `seq` of the newest journal entry. */
  readonly lastSeq: number;
  /** How many lint has made; null if it is off. */
  readonly findings: number | null;
}

/** One element of a tree that is listed parents first. */
export interface TreeRow {
  /** The same for as long as the element lasts. */
  readonly id: string;
  readonly depth: number;
  /** A widget's class, or a host's tag with its classes. */
  readonly type: string;
  readonly name: string;
  readonly text: string;
  readonly box: Box;
  /** Its own flags, whatever its ancestors' are. */
  readonly visible: boolean;
  readonly enabled: boolean;
}

export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

export interface Declaration {
  readonly name: string;
  readonly value: string;
}

export interface Rule extends SourceLine {
  /** `style="…"` and `attributes` stand for what the element's own tag sets. */
  readonly selector: string;
  readonly declarations: readonly Declaration[];
}

export interface ElementDetails {
  readonly box: Box;
  /** Null for a part that no template styles, such as a list's scroll bar. */
  readonly edges: { readonly margin: Sides; readonly border: Sides; readonly padding: Sides } | null;
  /** Where its tag was written. */
  readonly source: SourceLine | null;
  readonly fields: readonly Declaration[];
  /** Weakest first. */
  readonly rules: readonly Rule[];
}

export interface CommandHelp {
  readonly name: string;
  readonly description: string;
  /** The words that a request to a host takes. */
  readonly usage?: string;
  /** What each parameter means, by name. */
  readonly params: Readonly<Record<string, string>>;
}

export interface JournalEntry {
  readonly seq: number;
  readonly frame: number;
  readonly type: string;
  /** With `brief`, says that a long text or list was cut short. */
  readonly cut?: true;
  readonly [field: string]: unknown;
}

export interface JournalPage {
  readonly entries: readonly JournalEntry[];
  /** The `since` that asks for what comes after these. */
  readonly next: number;
  readonly dropped: { readonly entries: number; readonly bytes: number };
}

export interface Finding {
  readonly rule: string;
  readonly message: string;
}

export interface FaultList {
  readonly available: readonly { readonly name: string; readonly usage: string; readonly does: string }[];
  /** Those that are set and have done nothing so far. */
  readonly unfired: readonly string[];
}

export interface Answer {
  readonly id: string;
  readonly ok: boolean;
  readonly message: string;
  readonly lines: readonly string[];
}

export type Button = "left" | "right" | "middle";

export type InputEvent =
  | { readonly kind: "move"; readonly x: number; readonly y: number }
  | { readonly kind: "button"; readonly button: Button; readonly down: boolean }
  | { readonly kind: "wheel"; readonly delta: number }
  | { readonly kind: "key"; readonly key: string; readonly down: boolean }
  | { readonly kind: "text"; readonly text: string };
