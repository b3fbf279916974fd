import { setTimeout as sleep } from "node:timers/promises";
import type { EntryFields, FaultStatus, RunSummary, Trace } from "./format.ts";
import { TraceRecorder } from "./recorder.ts";
import { STORE_LIMITS, type TraceStore } from "./store.ts";
import { checkTracePath, TraceFile, writeTrace } from "./trace-file.ts";
import type { Viewer, WindowView, WireLooker } from "./viewer.ts";

/** What a tracer needs of a session. */
export interface TracedSession {
  readonly journal: { readonly entries: readonly { type: string; seq: number }[]; readonly lastSeq: number };
  readonly faults: readonly FaultStatus[];
  readonly target: string | undefined;
  /** Null if lint is off. */
  readonly findingCount: number | null;
  onEntry(listener: (happening: EntryFields, json: string) => void): unknown;
}

/** A look at someone else's engine counts as fresh for this long, unless a request has changed something since. */
const FRESH_MS = 500;
/** The inspector counts as watched for this long after it last asked. */
const WATCHED_MS = 2000;
const LAST_LOOK_MS = 2000;
/** A client counts as busy for the first time after a request or an answer. A page then gets one look in the second. */
const [BUSY_MS, BUSY_LOOK_EVERY_MS] = [400, 2000];

/** With no trace and no open page, a window with more elements than this is left out of the recording. */
const MAX_UNWATCHED_ELEMENTS = 500;
const RECOUNT_MS = 500;

/** Follows one session for a trace, the inspector or both. */
export class Tracer {
  readonly viewer: Viewer;
  /** How many browsers have the inspector's page open. */
  openPages = 0;
  readonly #session: TracedSession;
  readonly #recorder: TraceRecorder;
  readonly #path: string | undefined;
  #file: TraceFile | undefined;
  /** A trace wants every change looked at. The inspector wants that only while it is watched. */
  #wantsLooksUntil: number;
  #looking: Promise<void> = Promise.resolve();
  /** Until when the last look counts as fresh. It is infinite while a look is under way. */
  #freshUntil = 0;
  /** One look serves all the answers of a batch. */
  #hasLookedAtAnswers = false;
  #lookedAt = -Infinity;
  #heardAt = -Infinity;
  #isFrozen = false;
  #isLarge = false;
  #countedAt = -Infinity;

  /** `trace` is the library's option. A path that must not be written is refused now, before anything has started. */
  constructor(session: TracedSession, viewer: Viewer, trace: boolean | string | undefined, limits = STORE_LIMITS) {
    this.#path = trace && trace !== true ? trace : undefined;
    if (this.#path) checkTracePath(this.#path);
    this.viewer = viewer;
    this.#session = session;
    this.#wantsLooksUntil = trace ? Infinity : 0;
    this.#recorder = new TraceRecorder(
      viewer,
      () => (trace || this.openPages > 0 ? viewer.windows() : this.#windowsIfSmall()),
      limits,
    );
    for (const entry of session.journal.entries) this.#recorder.addEntry(entry.seq, entry, JSON.stringify(entry));
    viewer.follow?.(this.#recorder);
    session.onEntry((happening, json) => this.#hear(happening, json));
  }

  get recording(): TraceStore {
    return this.#recorder.recording;
  }

  get summary(): RunSummary {
    const { journal, faults, target = null, findingCount } = this.#session;
    return { ...this.viewer.describe(), target, lastSeq: journal.lastSeq, findings: findingCount, faults };
  }

  get trace(): Trace {
    return { summary: this.summary, ...this.recording.contents() };
  }

  /** Someone is looking through the inspector. Resolves once the viewer shows someone else's engine as it is now. */
  watch(elementId?: string): Promise<void> {
    const { wire } = this.viewer;
    this.#wantsLooksUntil = Math.max(this.#wantsLooksUntil, performance.now() + WATCHED_MS);
    const isWanted = elementId !== undefined || performance.now() > this.#freshUntil;
    if (wire && !this.#isFrozen && isWanted && !this.#wouldDisturb(wire)) this.#look(wire, elementId);
    return this.#looking;
  }

  /** The start has succeeded, so the trace of an earlier run may now be replaced. */
  begin(onProblem: (message: string) => void): void {
    if (this.#path) this.#file = new TraceFile(this.#path, () => this.trace, onProblem);
  }

  /** Takes the last snapshot, before the shutdown lets go of the pointer and the keys. */
  async freeze(): Promise<void> {
    await this.#catchUp();
    this.#isFrozen = true;
  }

  async save(path: string): Promise<void> {
    await this.#catchUp();
    writeTrace(path, this.trace);
  }

  close(): void {
    this.#file?.close();
  }

  /** Someone else's engine is recorded as it was last seen, and one that has hung is not waited for. */
  async #catchUp(): Promise<void> {
    if (this.viewer.wire) await Promise.race([this.#looking, sleep(LAST_LOOK_MS, undefined, { ref: false })]);
    else if (!this.#isFrozen) this.#recorder.takeSnapshot();
  }

  /** A snapshot takes time in proportion to the screen, which an inspector that nobody has open must not cost. */
  #windowsIfSmall(): WindowView[] {
    if (performance.now() > this.#countedAt + RECOUNT_MS) {
      this.#isLarge = this.viewer.windows().some((window) => window.elements().length > MAX_UNWATCHED_ELEMENTS);
      this.#countedAt = performance.now();
    }
    return this.#isLarge ? [] : this.viewer.windows();
  }

  #hear(happening: EntryFields, json: string): void {
    const { wire } = this.viewer;
    if (happening.type === "request" || happening.type === "answers-written") this.#hasLookedAtAnswers = false;
    if (wire && (happening.type === "batch" || happening.type === "answer")) this.#heardAt = performance.now();
    if (wire?.hear(happening) && !this.#hasLookedAtAnswers) {
      this.#hasLookedAtAnswers = true;
      // The look is sent before the client has its answer, so it goes ahead of the client's next request.
      if (performance.now() < this.#wantsLooksUntil && !this.#wouldDisturb(wire)) this.#look(wire);
      else this.#skipLook();
    }
    this.#recorder.addEntry(this.#session.journal.lastSeq, happening, json);
    this.#file?.outdate();
  }

  /** An open page asks all the time, which would halve a client's pace. A trace needs every look, and says so in the manual. */
  #wouldDisturb({ delaysClient }: WireLooker): boolean {
    if (!delaysClient || this.openPages === 0 || this.#wantsLooksUntil === Infinity) return false;
    const now = performance.now();
    return now < this.#heardAt + BUSY_MS && now < this.#lookedAt + BUSY_LOOK_EVERY_MS;
  }

  /** Several looks may be under way at once. Each is shown, and makes one snapshot, in the order they were sent. */
  #look(wire: WireLooker, elementId?: string): void {
    this.#freshUntil = Infinity;
    this.#lookedAt = performance.now();
    this.#recorder.expectSnapshot();
    this.#looking = Promise.all([wire.look(elementId), this.#looking]).then(([show]) => {
      show?.();
      this.#freshUntil = performance.now() + FRESH_MS;
      this.#recorder.takeSnapshot();
      this.#file?.outdate();
    });
  }

  /** A moment that nobody looked at gets no picture, rather than the picture of an earlier one. */
  #skipLook(): void {
    this.#freshUntil = 0;
    this.#recorder.expectSnapshot();
    this.#looking = this.#looking.then(() => void this.#recorder.takeSnapshot([]));
  }
}
