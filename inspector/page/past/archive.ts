import type { Chapter, RecordedEntries, RecordedEntry, Snapshot, Trace } from "../../api.ts";
import { get, getBlob } from "../requests.ts";

/** Where the page reads a run's recording: from the server while the run goes on, and otherwise from a trace. */
export interface Archive {
  entriesAfter(seq: number): Promise<RecordedEntries>;
  /** The snapshots of the chapter that has this number. There are none if that chapter was dropped. */
  snapshotsAround(number: number): Promise<readonly Snapshot[]>;
  file(id: string): Promise<Blob>;
}

export const LIVE_ARCHIVE: Archive = {
  entriesAfter: (since) => get("page/entries", { since }),
  snapshotsAround: (number) => get("page/snapshots", { number }),
  file: (id) => getBlob("page/file", { id }),
};

export function archiveOf({ chapters, gaps, files }: Trace): Archive {
  let unpacked: { readonly chapter: Chapter; readonly snapshots: Promise<Snapshot[]> } | undefined;
  return {
    async entriesAfter(seq) {
      const lists = await Promise.all(chapters.map(({ entries }): Promise<RecordedEntry[]> => unpack(entries).json()));
      return { entries: lists.flat().filter((entry) => entry.seq > seq), gaps };
    },
    async snapshotsAround(number) {
      const chapter = chapters.findLast((each) => each.firstSnapshot <= number && number <= each.lastSnapshot);
      if (!chapter) return [];
      if (unpacked?.chapter !== chapter) unpacked = { chapter, snapshots: unpack(chapter.snapshots).json() };
      return unpacked.snapshots;
    },
    file: async (id) => blobOf(files[id] ?? ""),
  };
}

/** Reads what was gzipped and then written in base64. */
export function unpack(base64: string): Response {
  return new Response(blobOf(base64).stream().pipeThrough(new DecompressionStream("gzip")));
}

function blobOf(base64: string): Blob {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return new Blob([bytes]);
}
