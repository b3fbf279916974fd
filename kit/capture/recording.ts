import type { CapturedNode, CapturedScene, GameSnapshot } from "../../client/capture/snapshot.ts";
import type { FieldValue, Trigger } from "../../engine/reactions/reactions.ts";
import type { ItemClues } from "./combo-items.ts";

/** Values by field, named as in a reactions file: `Status.caption`, `Confirm.shown`, `screen`. */
export type FieldValues = Record<string, FieldValue>;

/** One look at the game that found something new. */
export interface Moment {
  readonly atMs: number;
  /** What the client had just done. Without it, the game changed by itself. */
  readonly trigger?: Trigger | undefined;
  /** The scene that the trigger was in. */
  readonly scene?: string | undefined;
  /** Whether the trigger is worth a reaction only if something came of it, as with a click on a label. */
  readonly isIncidental?: boolean | undefined;
  /** What the widgets did by themselves, as the fake's own will: an edit box's new text, say. */
  readonly given: FieldValues;
  /** What the game did. */
  readonly changes: FieldValues;
}

/** An element as the recording keeps it. */
export interface RecordedNode extends CapturedNode {
  readonly parent: RecordedNode | undefined;
  readonly children: RecordedNode[];
  /** A hidden element is not laid out, so its rectangle is final only once it has been drawn. */
  isUnplaced?: boolean | undefined;
  itemClues?: ItemClues;
}

export interface RecordedScene extends CapturedScene {
  readonly root: RecordedNode | undefined;
}

/** All that was seen of a game. Every file of a capture follows from it, which is how a later capture can add to one. */
export interface Recording extends GameSnapshot {
  readonly scenes: RecordedScene[];
  /** The moments of each run. A run's first moment is only the state in which it found the game. */
  readonly runs: Moment[][];
}

const VERSION = 1;
/** Of what `ui.element` reports, only these are written into a template. */
const KEPT_DETAILS = ["anchors", "color", "font", "hint", "order", "parentClip", "clipChildren", "scroll"];

export function writeRecording(recording: Recording): string {
  const slim = (key: string, value: unknown) => {
    if (key !== "details" || !value) return key === "parent" || key === "indent" ? undefined : value;
    return Object.fromEntries(KEPT_DETAILS.map((name) => [name, Reflect.get(value, name)]));
  };
  return `${JSON.stringify({ version: VERSION, ...recording }, slim)}\n`;
}

export function readRecording(text: string): Recording {
  const { version, window, scenes, runs }: Recording & { version: unknown } = JSON.parse(text);
  if (version !== VERSION || !window || !Array.isArray(scenes) || !Array.isArray(runs)) {
    throw new Error(`it is not a recording of version ${VERSION}`);
  }
  const adopt = (parent: RecordedNode) => {
    for (const child of parent.children) adopt(Object.assign(child, { parent }));
  };
  for (const { root } of scenes) if (root) adopt(root);
  return { window, scenes, runs };
}
