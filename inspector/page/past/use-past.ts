import type { Moment } from "../journal/moments.ts";
import { useLatest } from "../use-latest.ts";
import type { Archive } from "./archive.ts";
import { type Change, changesBetween } from "./changes.ts";
import { type PastWindow, windowsAt } from "./replay.ts";

/** The windows round one moment. A list is undefined if that part of the recording was dropped. */
export interface Past {
  readonly moment: Moment | undefined;
  readonly after: readonly PastWindow[] | undefined;
  /** Only an answered request has these two. */
  readonly before: readonly PastWindow[] | undefined;
  readonly changes: readonly Change[] | undefined;
}

const LAST_SNAPSHOT = 10 ** 14;

/** Loads the past of a moment. With no moment, a run that is over has its end loaded, and a live one nothing. */
export function usePast(archive: Archive, moment: Moment | undefined, isOver: boolean): Past | undefined {
  const { snapshot = LAST_SNAPSHOT, snapshotBefore } = moment?.answer ?? moment?.entry ?? {};

  async function load(): Promise<Past> {
    const before = snapshotBefore === undefined ? undefined : await windowsAt(archive, snapshotBefore);
    const after = await windowsAt(archive, snapshot);
    return { moment, before, after, changes: before && after && changesBetween(before, after) };
  }

  return useLatest(moment || isOver ? `${moment?.entry.seq} ${snapshot} ${isOver}` : undefined, load, 0);
}
