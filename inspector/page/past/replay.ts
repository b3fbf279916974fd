import { applyPatch } from "../../../kit/trace/list-patch.ts";
import type { DrawOp } from "../../../render/draw-op.ts";
import type { RecordedElement, WindowPatch } from "../../api.ts";
import type { Archive } from "./archive.ts";

/** A window as it was at one moment. */
export interface PastWindow extends Omit<WindowPatch, "ops" | "elements"> {
  readonly ops: readonly DrawOp[];
  readonly elements: readonly RecordedElement[];
}

/** The windows that were open at a snapshot; undefined if that part of the recording was dropped. */
export async function windowsAt(archive: Archive, number: number): Promise<PastWindow[] | undefined> {
  const snapshots = await archive.snapshotsAround(number);
  let windows: PastWindow[] | undefined = snapshots.length > 0 ? [] : undefined;
  for (const snapshot of snapshots.filter((each) => each.number <= number)) {
    const before: readonly PastWindow[] = windows ?? [];
    windows = snapshot.windows.map((patch) => {
      const { ops = [], elements = [] } = before.find(({ state }) => state.name === patch.state.name) ?? {};
      return { ...patch, ops: applyPatch(ops, patch.ops), elements: applyPatch(elements, patch.elements) };
    });
  }
  return windows;
}
