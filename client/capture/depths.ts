import { isDeepStrictEqual } from "node:util";
import type { TreeEntry } from "../robot/read-ui.ts";
import type { RobotRequests } from "../robot/robot-requests.ts";

export interface NestedEntry extends TreeEntry {
  readonly depth: number;
}

/**
 * A scene's `ui.tree`, with each line's depth. The real engine indents depths 1 and 2 alike, 3 and 4 alike, and so on;
 * a listing cut at the odd depth tells which is which, also for the names that `ui.element` cannot find. The listings
 * share a batch, so they all show one frame.
 */
export async function listWithDepths(robot: RobotRequests, scene: string, oddDepths = 1): Promise<NestedEntry[]> {
  const cuts = [0, 2, ...Array.from({ length: oddDepths }, (_, index) => 2 * index + 1)];
  const [all = [], downToTwo = [], ...downToOdd] = await robot.batch(
    cuts.map((depth) => ["ui.tree", { scene, depth: depth || undefined }] as const),
  );

  const indentsEachLevel = downToTwo.some(({ indent }) => indent > 2);
  if (indentsEachLevel) return all.map((entry) => ({ ...entry, depth: entry.indent / 2 }));

  const needed = all.reduce((most, { indent }) => Math.max(most, indent / 2), 0);
  return needed > oddDepths ? listWithDepths(robot, scene, needed) : settlePairs(all, downToOdd);
}

function settlePairs(all: readonly TreeEntry[], downToOdd: readonly TreeEntry[][]): NestedEntry[] {
  // For each indent, the lines of its odd depth that have not been met yet, the next one last.
  const awaited = downToOdd.map((listing, index) => listing.filter(({ indent }) => indent === 2 * index + 2).reverse());
  return all.map((entry, at) => {
    const odd = awaited[entry.indent / 2 - 1];
    // Lines can be alike in every field. One whose child is indented further is the deeper of its pair.
    const holdsNextIndent = (all[at + 1]?.indent ?? 0) > entry.indent;
    if (holdsNextIndent || !isDeepStrictEqual(odd?.at(-1), entry)) return { ...entry, depth: entry.indent };
    odd?.pop();
    return { ...entry, depth: entry.indent - 1 };
  });
}
