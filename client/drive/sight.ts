import { sameName } from "../../protocol/text.ts";
import { isAnonymous, isControl, isKind, kindOf, shownCaption, type WidgetKind } from "../robot/kinds.ts";
import type { RobotRequests } from "../robot/robot-requests.ts";
import { verticalBarOf } from "../robot/scroll.ts";
import { addDetails, ancestorsOf, type UiNode } from "../robot/ui-tree.ts";
import { shownScenes, type View } from "../robot/view.ts";
import { firstWithout, visiblePart } from "../robot/visibility.ts";

/** One line of an outline: an element that a person can see. */
export interface SeenElement {
  readonly kind: WidgetKind;
  /** Undefined if the name is a generated one and the caption will do as a target. */
  readonly name: string | undefined;
  readonly caption: string | undefined;
  /** Remarks on the element, such as `disabled` or a scroll bar's value. */
  readonly notes: readonly string[];
  /** How many of the outline's lines hold this one. */
  readonly depth: number;
}

export interface SeenScene {
  readonly name: string;
  readonly root: UiNode;
  /** Remarks on the scene, such as that it is a dialog, or that one blocks it. */
  readonly notes: readonly string[];
  readonly elements: ReadonlyMap<UiNode, SeenElement>;
}

/** What a person can see in a window, with the top scene first. */
export interface Sight {
  readonly scenes: readonly SeenScene[];
  readonly focus: string | undefined;
}

/** `ui.element` is asked about no more elements than this, so that a huge screen costs little more than its listing. */
const MAX_DETAILED = 500;

export async function sightOf(robot: RobotRequests, { scenes, modal }: View): Promise<Sight> {
  const shown = shownScenes(scenes).flatMap(({ root, ...scene }) => (root?.visible ? { ...scene, root } : []));
  const detailed = [...new Set(shown.flatMap(({ root }) => visibleIn(root)).flatMap(detailsNeededFor))].slice(
    0,
    MAX_DETAILED,
  );
  await addDetails(robot, detailed);
  const seen = shown.map(({ name, root, fullscreen, class: className }) => {
    const dialog = sameName(name, modal) ? "modal dialog" : fullscreen || className === "" ? [] : "layer";
    const blocked = modal && !sameName(name, modal) ? `blocked by ${modal}` : [];
    return {
      name,
      root,
      notes: [dialog, blocked].flat(),
      elements: new Map(root.children.flatMap((child) => linesOf(child, 0))),
    };
  });
  seen.sort((a, b) => Number(sameName(b.name, modal)) - Number(sameName(a.name, modal)));
  return { scenes: seen, focus: detailed.find(({ details }) => details?.focused)?.name };
}

function visibleIn(node: UiNode, into: UiNode[] = []): UiNode[] {
  if (!node.visible) return into;
  into.push(node);
  for (const child of node.children) visibleIn(child, into);
  return into;
}

/** `ui.tree` tells neither a control's focus and value, nor whether what sticks out of a plain box is clipped by it. */
function detailsNeededFor(node: UiNode): UiNode[] {
  const { clippedBy } = visiblePart(node);
  if (!clippedBy) return isControl(node) ? [node] : [];
  return clippedBy.parent && !verticalBarOf(clippedBy) ? [node, ...ancestorsOf(node)] : [];
}

/** A plain box gets a line only if it has a name and holds something that gets one. */
function linesOf(node: UiNode, depth: number): [UiNode, SeenElement][] {
  if (
    !node.visible ||
    node.name === "_hint" ||
    (node.parent && verticalBarOf(node.parent) === node && isKind(node.parent, "scroll", "list"))
  )
    return [];
  const isSeen = node.width > 0 && node.height > 0 && !visiblePart(node).clippedBy;
  const caption = shownCaption(node) || undefined;
  const isNamed = !isAnonymous(node);
  const matters =
    caption !== undefined || isControl(node) || isKind(node, "scroll") || (isNamed && isKind(node, "image"));
  const isListed = isSeen && (matters || isNamed);
  const inner = node.children.flatMap((child) => linesOf(child, depth + Number(isListed)));
  if (!isListed || (!matters && inner.length === 0)) return inner;
  const name = isNamed || caption === undefined ? node.name : undefined;
  return [[node, { kind: kindOf(node), name, caption, notes: notesOn(node), depth }], ...inner];
}

function notesOn(node: UiNode): string[] {
  const notes = firstWithout("enabled", node) ? ["disabled"] : [];
  const { value, min, max, pageSize = 0 } = node.details?.scroll ?? {};
  if (max !== undefined) notes.push(`${value} in ${min}..${max - pageSize}`);
  if (verticalBarOf(node) && !isKind(node, "list")) {
    const rows = node.children.filter((child) => child.visible && visiblePart(child).clippedBy === node);
    const above = rows.filter(({ y }) => y < node.y).length;
    if (above > 0) notes.push(`${above} more above`);
    if (rows.length > above) notes.push(`${rows.length - above} more below`);
  }
  return notes;
}
