import { isDeepStrictEqual } from "node:util";
import type { IncomingAnswer } from "../../protocol/robot/read-answers.ts";
import { readResult } from "./commands.ts";
import type { RawRequest } from "./connection.ts";
import type { TreeEntry, UiElement } from "./read-ui.ts";
import type { RobotRequests } from "./robot-requests.ts";

/** A line of `ui.tree` with its relatives. */
export interface UiNode extends TreeEntry {
  readonly parent: UiNode | undefined;
  readonly children: UiNode[];
  /** The answer to `ui.element`, if it was asked. That command cannot find a name that starts with `_`. */
  details?: UiElement | undefined;
}

/** From the parent up to the root. */
export function ancestorsOf(node: UiNode): UiNode[] {
  const ancestors: UiNode[] = [];
  for (let above = node.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

export function rootOf(node: UiNode): UiNode {
  return node.parent ? rootOf(node.parent) : node;
}

/** The element and everything in it, in the order of `ui.tree`. */
export function subtreeOf<Node extends { readonly children: readonly Node[] } = UiNode>(
  node: Node,
  into: Node[] = [],
): Node[] {
  into.push(node);
  for (const child of node.children) subtreeOf(child, into);
  return into;
}

/** Every element of these scenes. A scene with no UI has none. */
export function nodesOf<Node extends { readonly children: readonly Node[] } = UiNode>(
  scenes: readonly { readonly root: Node | undefined }[],
): Node[] {
  return scenes.flatMap(({ root }) => (root ? subtreeOf(root) : []));
}

/** An element and its ancestors, from an answer to `ui.element` with `HIERARCHY`. Their children are not known. */
export function nodeOf(details: UiElement, ancestors = details.ancestors): UiNode {
  const { name, visible, enabled, caption, globalRect } = details;
  const { left: x, top: y, right, bottom } = globalRect;
  const [parent, ...above] = ancestors;
  const box = { x, y, width: right - x, height: bottom - y };
  const line = { indent: 0, name, class: details.class, ...box, visible, enabled, caption, details };
  return nodeFrom(line, parent && nodeOf(parent, above));
}

/** Asks `ui.element` about each, in one batch. An element that has gone since it was listed gets no details. */
export async function addDetails(robot: RobotRequests, nodes: readonly UiNode[]): Promise<void> {
  const named = nodes.filter(({ name }) => !name.startsWith("_"));
  const answers = await robot.sendBatch(named.map(({ name }) => ["ui.element", { NAME: name }]));
  named.forEach((node, index) => {
    if (answers[index]?.ok) node.details = readResult(["ui.element"], answers[index]);
  });
}

/**
 * Turns `ui.tree` into trees. The real engine indents depths 1 and 2 alike, 3 and 4 alike, and so on, but a listing
 * that is cut at the odd depth tells which is which. The reader learns how many such listings a game needs.
 */
export class TreeReader {
  #indentsEachLevel = false;
  #oddDepths = 2;

  /** The listings of one scene, or of the whole main window. In one batch they all show the same frame. */
  requests(scene?: string): RawRequest[] {
    const cuts = this.#indentsEachLevel ? [] : Array.from({ length: this.#oddDepths }, (_, at) => 2 * at + 1);
    return [undefined, ...cuts].map((DEPTH) => ["ui.tree", { SCENE: scene, DEPTH }]);
  }

  /** The roots, from the answers to `requests`. Undefined if the tree is deeper than those allowed for; the next ones will. */
  read(answers: readonly IncomingAnswer[]): UiNode[] | undefined {
    if (answers[0]?.message.startsWith("scene not found")) return [];
    const listing = (at: number) => readResult(["ui.tree"], answers[at]);
    const all = listing(0);
    const needed = all.reduce((most, { indent }) => Math.max(most, indent / 2), 0);
    // Where two levels share an indent, a tree that is indented twice has lines at the first indent that are not at depth 1.
    this.#indentsEachLevel ||= needed > 1 && all.filter(({ indent }) => indent <= 2).length === listing(1).length;
    if (this.#indentsEachLevel) return nest(all, ({ indent }) => indent / 2);
    this.#oddDepths = Math.max(this.#oddDepths, needed);
    if (needed >= answers.length) return undefined;
    return nest(all, pairedDepths(Array.from({ length: needed }, (_, at) => listing(at + 1))));
  }
}

/** A scene's root, with all that it holds. Undefined if there is no such scene, or it has no UI. */
export async function readScene(
  robot: RobotRequests,
  scene: string,
  reader = new TreeReader(),
): Promise<UiNode | undefined> {
  const roots = reader.read(await robot.sendBatch(reader.requests(scene)));
  return roots ? roots[0] : readScene(robot, scene, reader);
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

/** Makes a node with no children yet. It names each field, since a spread would give every node a shape of its own. */
export function nodeFrom(entry: TreeEntry & Pick<UiNode, "details">, parent: UiNode | undefined): UiNode {
  const { indent, name, class: className, x, y, width, height, visible, enabled, caption, details } = entry;
  return {
    indent,
    name,
    class: className,
    x,
    y,
    width,
    height,
    visible,
    enabled,
    caption,
    parent,
    children: [],
    details,
  };
}

function nest(entries: readonly TreeEntry[], depthOf: DepthOf): UiNode[] {
  const path: UiNode[] = [];
  return entries.flatMap((entry, at) => {
    path.splice(depthOf(entry, entries[at + 1]));
    const node = nodeFrom(entry, path.at(-1));
    node.parent?.children.push(node);
    path.push(node);
    return node.parent ? [] : node;
  });
}
