import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { DrawOp } from "../../render/draw-op.ts";
import type { RecordedElement, WindowPatch } from "./format.ts";
import { makePatch } from "./list-patch.ts";
import type { PictureFileView, Viewer, WindowView } from "./viewer.ts";

/** An element's description takes some kilobytes, so those of the largest screen would not fit in memory. */
const MAX_RECORDED_ELEMENTS = 20_000;

interface SeenElement extends RecordedElement {
  /** JSON leaves this out, since it is a function. */
  readonly hasStamp: (stamp: readonly unknown[]) => boolean;
}

interface SeenWindow extends Omit<WindowPatch, "ops" | "elements"> {
  readonly ops: readonly DrawOp[];
  readonly elements: readonly SeenElement[];
}

/** Looks at the windows, and says how they differ from the last look. An element that is the same is not read again. */
export class SnapshotTaker {
  readonly #viewer: Viewer;
  readonly #keepFile: (id: string, file: PictureFileView) => void;
  #seen: readonly SeenWindow[] = [];

  constructor(viewer: Viewer, keepFile: (id: string, file: PictureFileView) => void) {
    this.#viewer = viewer;
    this.#keepFile = keepFile;
  }

  /** The windows of the last look, whole. A list of new items is a patch that needs no earlier list. */
  get whole(): readonly WindowPatch[] {
    return this.#seen;
  }

  /** Gives undefined if nothing has changed. */
  takeChanges(views: readonly WindowView[]): WindowPatch[] | undefined {
    const before = this.#seen;
    const isSame = ({ state }: WindowView, index: number) => isDeepStrictEqual(state, before[index]?.state);
    if (views.length === before.length && views.every(isSame)) return undefined;

    const earlier = (name: string) => before.find(({ state }) => state.name === name);
    this.#seen = views.map((view) => this.#look(view, earlier(view.state.name)));
    return this.#seen.map((window) => {
      const { ops = [], elements = [] } = earlier(window.state.name) ?? {};
      return {
        ...window,
        ops: makePatch(ops, window.ops, isSameOp),
        elements: makePatch(elements, window.elements, Object.is),
      };
    });
  }

  #look(view: WindowView, before: SeenWindow | undefined): SeenWindow {
    const { state } = view;
    if (before?.state.version === state.version) return { ...before, state };
    const { ops, ...format } = view.picture();
    return { state, format, files: this.#filesOf(ops), ops, elements: elementsOf(view, before?.elements ?? []) };
  }

  #filesOf(ops: readonly DrawOp[]): Record<string, string> {
    const ids: Record<string, string> = {};
    for (const op of ops) {
      if (op.kind !== "image" && op.kind !== "nine") continue;
      const kind = op.kind === "image" && op.cell !== undefined ? "atlas" : "path";
      const key = `${kind}:${op.source}`;
      const file = key in ids ? undefined : this.#viewer.pictureFile(op.source, kind);
      if (!file) continue;
      // A file's own id may hold its path, which has no place in a trace.
      ids[key] = createHash("sha256").update(file.id).digest("base64url").slice(0, 12);
      this.#keepFile(ids[key], file);
    }
    return ids;
  }
}

function elementsOf(view: WindowView, before: readonly SeenElement[]): SeenElement[] {
  let byId: Map<string, SeenElement> | undefined;
  const earlier = (id: string, index: number) => {
    if (before[index]?.row.id === id) return before[index];
    byId ??= new Map(before.map((element) => [element.row.id, element]));
    return byId.get(id);
  };
  const all = view.elements();
  const seenNow = all.slice(0, MAX_RECORDED_ELEMENTS).map((element, index) => {
    const [stamp, seen] = [element.stamp(), earlier(element.id, index)];
    return seen?.hasStamp(stamp) ? seen : { row: element.row(), details: element.details(), hasStamp: equalTo(stamp) };
  });
  return all.length > seenNow.length ? [...seenNow, noteOfUnrecorded(all.length - seenNow.length)] : seenNow;
}

/** The last row of a tree that is too large to keep whole. */
function noteOfUnrecorded(count: number): SeenElement {
  const [type, box] = [`${count} more elements were not recorded`, { x: 0, y: 0, w: 0, h: 0 }];
  return {
    row: { id: type, depth: 0, type, name: "", classes: [], text: "", box, order: 0, visible: false, enabled: true },
    details: { box, edges: null, source: null, fields: [], state: [], rules: [] },
    hasStamp: () => false,
  };
}

/** Most operations are the same object as before, and most fields are numbers, so the deep comparison is seldom needed. */
function isSameOp(a: DrawOp, b: DrawOp): boolean {
  if (a === b) return true;
  for (const field in a) {
    const [own, other] = [Reflect.get(a, field), Reflect.get(b, field)];
    if (own !== other && !(typeof own === "object" && isDeepStrictEqual(own, other))) return false;
  }
  return true;
}

function equalTo(values: readonly unknown[]): (others: readonly unknown[]) => boolean {
  return (others) => {
    for (let index = 0; index < values.length; index++) if (others[index] !== values[index]) return false;
    return others.length === values.length;
  };
}
