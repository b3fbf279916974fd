import { useMemo } from "preact/hooks";
import type { Gap, InspectorState } from "../../api.ts";
import { type Archive, LIVE_ARCHIVE } from "../past/archive.ts";
import { useLatest } from "../use-latest.ts";
import { type Moment, MomentList } from "./moments.ts";

const REST = 4;

export interface History {
  readonly moments: readonly Moment[];
  readonly gaps: readonly Gap[];
}

/** All that the recording holds since the last press of Reset; undefined until it has been read. */
export function useMoments(archive: Archive, { lastSeq, resetSeq, ended }: InspectorState): History | undefined {
  const list = useMemo(() => new MomentList(), [resetSeq]);

  async function catchUp(): Promise<History> {
    list.add(await archive.entriesAfter(Math.max(list.lastSeq, resetSeq)));
    return { moments: list.moments, gaps: list.gaps.filter((gap) => gap.lastSeq > resetSeq) };
  }

  return useLatest(`${archive === LIVE_ARCHIVE} ${resetSeq} ${lastSeq}`, catchUp, ended ? 0 : REST);
}
