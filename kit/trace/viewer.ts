import type { Point } from "../../layout/shapes.ts";
import { readBytes } from "../../platform/disk.ts";
import type { PictureFiles } from "../../render/node/picture-files.ts";
import type { PictureKind } from "../../render/paint/easel.ts";
import type { Picture } from "../../render/raster.ts";
import type { ElementDetails, EntryFields, RunSummary, TreeRow, WindowSummary } from "./format.ts";

export interface ElementView {
  readonly id: string;
  /** Cheap values that stand for the row and the details: while all of these stay the same, so do those. */
  stamp(): readonly unknown[];
  row(): TreeRow;
  details(): ElementDetails;
}

/** One window as it is now. */
export interface WindowView {
  readonly state: WindowSummary;
  picture(): Picture;
  png(): Uint8Array;
  /** Parents come before their children. */
  elements(): ElementView[];
  /** The id of the element on top at a point of the canvas, if the engine can say. */
  elementAt?(point: Point): string | undefined;
}

export interface PictureFileView {
  /** Another file, or this one once it has changed, has another id. */
  readonly id: string;
  read(): Uint8Array | undefined;
}

/** Shows an engine or a host to the inspector and the trace. Looking changes nothing that a client can see. */
export interface Viewer {
  describe(): Pick<RunSummary, "kind" | "title" | "clock" | "frame" | "timeMs">;
  /** The open windows, the main one first. */
  windows(): WindowView[];
  /** The file that a draw operation names, if it is a picture. */
  pictureFile(source: string, kind: PictureKind): PictureFileView | undefined;
  /** Our Apus engine reads the app's pictures once, so its viewer must be told when it has read them again. */
  rereadPictures?(): void;
  /** Only our Apus engine has this, as it can do many things between two entries of the journal. */
  follow?(listener: EngineListener): void;
  /** Only someone else's engine or host has this. Until it is asked again, `windows` gives what it said last. */
  readonly wire?: WireLooker;
}

export interface EngineListener {
  /** The engine is about to be given a batch. */
  batchArrived(): void;
  engineRestarted(): void;
  requestAnswered(id: string, command: string): void;
  frameEnded(): void;
}

export interface WireLooker {
  /** Whether a look can keep the client's next request waiting for a whole poll. */
  readonly delaysClient?: boolean;
  /** Hears each entry of the journal, and says whether it has put the last look out of date. */
  hear(happening: EntryFields): boolean;
  /**
   * Asks for the windows, with the details of at least that element. If it has learnt anything, it gives the function
   * that makes `windows` show that. Neither fails.
   */
  look(elementId?: string): Promise<(() => void) | undefined>;
}

/** A file that does not decode is left out, so that a template cannot get just any file into a trace. */
export function viewPictureFile(
  pictures: PictureFiles,
  source: string,
  kind: PictureKind,
): PictureFileView | undefined {
  const { path, stamp, size } = pictures.find(source, kind);
  if (path === undefined || !size) return undefined;
  return {
    id: stamp,
    read() {
      try {
        return readBytes(path);
      } catch {
        return undefined;
      }
    },
  };
}

/** Numbers the objects that it is shown, from 1, moving on whenever one differs from the last. */
export class ChangeCounter {
  #last: object | undefined;
  #count = 0;

  numberOf(current: object): number {
    if (current !== this.#last) this.#count++;
    this.#last = current;
    return this.#count;
  }
}
