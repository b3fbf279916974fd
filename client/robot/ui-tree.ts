import { isDeepStrictEqual } from "node:util";
import type { RobotRequest } from "./commands.ts";
import type { TreeEntry, UiElement } from "./read-ui.ts";
import type { RobotRequests } from "./robot-requests.ts";

/** A line of `ui.tree` with its relatives. */
export interface UiNode extends TreeEntry {
  readonly parent: UiNode | undefined;
  readonly children: UiNode[];
  /** The answer to `ui.element`, if it was asked. That command cannot find a name that starts with `_`. */
  details?: UiElement | undefined;
}

/**
 * Lists a scene's elements as a tree. The real engine indents depths 1 and 2 alike, 3 and 4 alike, and so on, but a
 * listing that is cut at the odd depth tells which is which. The listings share a batch, so they all show one frame.
 */
export async function readUiTree(robot: RobotRequests, scene: string, oddDepths = 1): Promise<UiNode[]> {
  const cuts = [undefined, 2, ...Array.from({ length: oddDepths }, (_, index) => 2 * index + 1)];
  const requests = cuts.map((depth) => ["ui.tree", { scene, depth }] as const satisfies RobotRequest);
  const [all = [], downToTwo = [], ...downToOdd] = await robot.batch(requests);
  if (downToTwo.some(({ indent }) => indent > 2)) return nest(all, ({ indent }) => indent / 2);
  const needed = all.reduce((most, { indent }) => Math.max(most, indent / 2), 0);
  return needed > oddDepths ? readUiTree(robot, scene, needed) : nest(all, pairedDepths(downToOdd));
}

type DepthOf = (entry: TreeEntry, next: TreeEntry | undefined) => number;

function pairedDepths(downToOdd: readonly TreeEntry[][]): DepthOf {
  // For each indent, these are the lines of its odd depth that have not been met yet, with the next one last.
  const awaited = downToOdd.map((listing, index) => listing.filter(({ indent }) => indent === 2 * index + 2).reverse());
  return (entry, next) => {
    const odd = awaited[entry.indent / 2 - 1];
    // Two lines can be alike in every field. A line whose child is indented further is the deeper of its pair.
    if ((next?.indent ?? 0) > entry.indent || !isDeepStrictEqual(odd?.at(-1), entry)) return entry.indent;
    odd?.pop();
    return entry.indent - 1;
  };
}

function nest(entries: readonly TreeEntry[], depthOf: DepthOf): UiNode[] {
  const path: UiNode[] = [];
  return entries.map((entry, at) => {
    path.splice(depthOf(entry, entries[at + 1]));
    const node = { ...entry, parent: path.at(-1), children: [] };
    node.parent?.children.push(node);
    path.push(node);
    return node;
  });
}
