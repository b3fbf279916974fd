import { subtreeOf } from "../../client/robot/ui-tree.ts";
import { ownerOf, partsOf } from "../../engine/reactions/captions.ts";
import type { FieldValue } from "../../engine/reactions/reactions.ts";
import { getOrAdd } from "../../protocol/maps.ts";
import { initialFields } from "./inventory.ts";
import type { FieldValues, Moment, RecordedNode, Recording } from "./recording.ts";

interface Change {
  /** Twice the moment's index for what was given in it, and one more for what the game changed. */
  readonly at: number;
  readonly value: FieldValue;
}

/** The value of each field at each moment of a recording, whose runs are laid end to end. */
export class History {
  /** A caption whose parts change apart from each other is listed here as one field for each part. */
  readonly moments: Moment[] = [];
  /** The indexes of the moments that begin a run. */
  readonly runStarts = new Set<number>();
  readonly #initial: Map<string, FieldValue>;
  readonly #changes = new Map<string, Change[]>();
  readonly #elements = new Map<string, { node: RecordedNode; scene: string }>();

  constructor(recording: Recording) {
    for (const { name, root } of recording.scenes) {
      for (const node of root ? subtreeOf<RecordedNode>(root) : [])
        this.#elements.set(node.name, { node, scene: name });
    }
    const initial = initialFields(recording);
    const inParts = captionsInParts(recording, initial);
    const expand = (fields: FieldValues) =>
      Object.entries(fields).flatMap(([field, value]) =>
        inParts.has(field)
          ? partsOf(String(value)).map((part, at) => [`${field}[${at + 1}]`, part] as const)
          : [[field, value] as const],
      );
    this.#initial = new Map(expand(Object.fromEntries(initial)));
    for (const run of recording.runs) {
      const start = this.moments.length;
      this.runStarts.add(start);
      for (const field of this.#changes.keys()) this.#record(2 * start, field, this.initialValue(field));
      for (const moment of run) {
        const at = 2 * this.moments.length;
        const given = expand(moment.given).filter(([field, value]) => this.#record(at, field, value));
        // A caption that came with its element, and an answer, are news even if they are as they were.
        const isAlwaysNews = (field: string) => !field.endsWith("]");
        const changes = expand(moment.changes).filter(
          ([field, value]) => this.#record(at + 1, field, value) || isAlwaysNews(field),
        );
        this.moments.push({ ...moment, given: Object.fromEntries(given), changes: Object.fromEntries(changes) });
      }
    }
  }

  /** The fields that have not always had their first value. */
  get varying(): string[] {
    return [...this.#changes.keys()];
  }

  varies(field: string): boolean {
    return this.#changes.has(field);
  }

  initialValue(field: string): FieldValue {
    const isList = this.element(field)?.class.endsWith("ListBox");
    return this.#initial.get(field) ?? (!field.endsWith(".value") ? "" : isList ? 0 : false);
  }

  element(field: string): RecordedNode | undefined {
    return this.#elements.get(ownerOf(field))?.node;
  }

  sceneOf(field: string): string | undefined {
    return this.#elements.get(ownerOf(field))?.scene;
  }

  /** A field's value as the game found it at a moment: after what was given, and before what it changed. */
  valueAt(moment: number, field: string): FieldValue {
    return this.#latest(moment, field)?.value ?? this.initialValue(field);
  }

  /** The moment at which a field last changed before that one, or -1. */
  changedAt(moment: number, field: string): number {
    return Math.floor((this.#latest(moment, field)?.at ?? -2) / 2);
  }

  /** Whether the fake will be able to read a field at a moment. It cannot while the element is not there. */
  isReadable(moment: number, field: string): boolean {
    const element = this.element(field);
    for (let node = field.endsWith(".exists") ? element?.parent : element; node; node = node.parent) {
      if (node.presence && !this.valueAt(moment, `${node.name}.exists`)) return false;
    }
    return !element || this.valueAt(moment, `${this.sceneOf(field)}.open`) !== false;
  }

  #latest(moment: number, field: string): Change | undefined {
    const changes = this.#changes.get(field) ?? [];
    let [low, high] = [0, changes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((changes[middle]?.at ?? 0) <= 2 * moment) low = middle + 1;
      else high = middle;
    }
    return changes[low - 1];
  }

  /** Gives whether the value is a new one. */
  #record(at: number, field: string, value: FieldValue): boolean {
    const changes = this.#changes.get(field) ?? [];
    if (value === (changes.at(-1)?.value ?? this.initialValue(field))) return false;
    changes.push({ at, value });
    this.#changes.set(field, changes);
    return true;
  }
}

/** The captions that always have the same number of parts, of which at least two change. */
function captionsInParts({ runs }: Recording, initial: ReadonlyMap<string, FieldValue>): Set<string> {
  const seen = new Map<string, string[][]>();
  for (const [field, value] of runs.flat().flatMap(({ changes }) => Object.entries(changes))) {
    if (!field.endsWith(".caption")) continue;
    getOrAdd(seen, field, () => [partsOf(String(initial.get(field)))]).push(partsOf(String(value)));
  }
  const hasParts = ([first = [], ...others]: string[][]) =>
    others.every(({ length }) => length === first.length) &&
    first.filter((part, at) => others.some((parts) => parts[at] !== part)).length >= 2;
  return new Set([...seen].flatMap(([field, captions]) => (hasParts(captions) ? field : [])));
}
