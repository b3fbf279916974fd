import { getOrAdd } from "../../protocol/maps.ts";
import { Queue } from "../../protocol/queue.ts";
import { commandNamed } from "../../protocol/robot/commands.ts";
import { shorten } from "./entries.ts";
import type { EntryFields, RecordedEntry } from "./format.ts";
import { SnapshotTaker } from "./snapshots.ts";
import { type StoreLimits, TraceStore } from "./store.ts";
import type { EngineListener, Viewer, WindowView } from "./viewer.ts";

/** A longer entry has its long texts and lists cut short. */
const MAX_ENTRY_CHARACTERS = 32_000;

/** These entries are made in the middle of a frame or a reply, and their effect can be seen at its end. */
const EFFECTS = new Set([
  "click",
  "click-lost",
  "double-click",
  "key",
  "key-lost",
  "text",
  "text-lost",
  "scene",
  "window",
  "input-mode",
  "event",
]);

type SnapshotNumbers = Pick<RecordedEntry, "snapshot" | "snapshotBefore">;

/** Records a run: each journal entry, with the number of the snapshot that shows the windows as they were then. */
export class TraceRecorder implements EngineListener {
  readonly recording: TraceStore;
  readonly #viewer: Viewer;
  readonly #windows: () => WindowView[];
  readonly #taker: SnapshotTaker;
  /** By ID, the serials of the Robot requests that have yet to be answered. */
  readonly #unanswered = new Map<unknown, Queue<unknown>>();
  /** By serial, the snapshots of the requests whose answers our engine has made but the client has not yet got. */
  readonly #answered = new Map<unknown, SnapshotNumbers>();
  #latest = 0;
  /** How many snapshots have been asked for over the wire, and have not come yet. */
  #expected = 0;
  /** The snapshot from before the request that is being run. */
  #requestBegan = 0;
  /** The snapshots of the batch's latest answer, and of the latest reset. */
  #lastAnswered = 0;
  #restarted = 0;
  #hasUnseenEffect = false;

  /** `windows` gives those of the viewer's windows that are to be recorded. */
  constructor(viewer: Viewer, windows: () => WindowView[], limits: StoreLimits) {
    this.#windows = windows;
    this.recording = new TraceStore(limits);
    this.#viewer = viewer;
    this.#taker = new SnapshotTaker(viewer, (id, file) => this.recording.addFile(id, file.read));
    this.recording.addSnapshot({ number: 0, windows: this.#taker.takeChanges(windows()) ?? [] });
  }

  addEntry(seq: number, happening: EntryFields, json: string): void {
    const { snapshot, snapshotBefore } = this.#snapshotsOf(happening);
    const kept = json.length > MAX_ENTRY_CHARACTERS ? JSON.stringify(shorten(JSON.parse(json))) : json;
    const before = snapshotBefore === undefined ? "" : `,"snapshotBefore":${snapshotBefore}`;
    this.recording.addEntry(seq, happening, `${kept.slice(0, -1)},"snapshot":${snapshot}${before}}`);
    this.#endChapterIfFull();
  }

  /** Gives the snapshot's number. */
  takeSnapshot(views = this.#windows()): number {
    const windows = this.#taker.takeChanges(views);
    this.#hasUnseenEffect = false;
    this.#expected = Math.max(0, this.#expected - 1);
    this.#latest++;
    if (windows) this.recording.addSnapshot({ number: this.#latest, windows });
    this.#endChapterIfFull();
    return this.#latest;
  }

  /** Someone else's engine has been asked what it shows. Entries from now on are of the snapshot that this will give. */
  expectSnapshot(): void {
    this.#requestBegan = this.#latest + this.#expected++;
  }

  batchArrived(): void {
    this.#requestBegan = this.#lastAnswered = this.takeSnapshot();
  }

  engineRestarted(): void {
    this.#requestBegan = this.#restarted = this.takeSnapshot();
  }

  /** The journal hears of an answer only with its whole batch, when later requests have changed the windows again. */
  requestAnswered(id: string, command: string): void {
    const serial = this.#takeUnanswered(id);
    const snapshot = this.takeSnapshot();
    if (serial !== undefined) this.#answered.set(serial, aroundRequest(command, this.#requestBegan, snapshot));
    this.#requestBegan = snapshot;
  }

  frameEnded(): void {
    if (this.#hasUnseenEffect) this.takeSnapshot();
  }

  #endChapterIfFull(): void {
    if (this.recording.chapterIsFull) this.recording.beginChapter({ number: this.#latest, windows: this.#taker.whole });
  }

  #snapshotsOf(happening: EntryFields): SnapshotNumbers {
    const { type, id, serial } = happening;
    if (type === "answer") {
      const numbers = this.#snapshotsOfAnswer(happening);
      this.#lastAnswered = numbers.snapshot;
      return numbers;
    }
    if (type === "request" && serial !== undefined) getOrAdd(this.#unanswered, id, () => new Queue()).push(serial);
    if (type === "request" && this.#viewer.wire) this.#requestBegan = this.#latest + this.#expected;
    if (type === "request-dropped") this.#takeUnanswered(id);
    this.#hasUnseenEffect ||= EFFECTS.has(type) && !this.#viewer.wire;
    return { snapshot: this.#latest + (this.#hasUnseenEffect ? 1 : this.#expected) };
  }

  #snapshotsOfAnswer({ id, serial, command }: EntryFields): SnapshotNumbers {
    const numbers = this.#answered.get(serial);
    this.#answered.delete(serial);
    if (numbers) return numbers;
    this.#takeUnanswered(id);
    // The kit answers these two itself, in their places in a batch that may have gone on since.
    if (command === "understudy.mark" && !this.#viewer.wire) return { snapshot: this.#lastAnswered };
    if (command === "understudy.reset" && !this.#viewer.wire) return { snapshot: this.#restarted };
    if (this.#viewer.wire) return aroundRequest(command, this.#requestBegan, this.#latest + this.#expected);
    return aroundRequest(command, this.#latest, this.takeSnapshot());
  }

  #takeUnanswered(id: unknown): unknown {
    const serials = this.#unanswered.get(id);
    if (serials?.length === 1) this.#unanswered.delete(id);
    return serials?.shift();
  }
}

/** A game goes on while a request waits for its poll. If the request only reads, none of that is its doing. */
function aroundRequest(command: unknown, before: number, snapshot: number): SnapshotNumbers {
  return { snapshot, snapshotBefore: commandNamed(String(command))?.effect === "reads" ? snapshot : before };
}
