import type { Edges, Point } from "../../layout/shapes.ts";
import { contains, intersection, rectAt } from "../../layout/shapes.ts";
import { sameName } from "../../protocol/text.ts";
import { Obstacle } from "../deadline.ts";
import { isKind } from "./kinds.ts";
import type { SceneInfo } from "./read-state.ts";
import { ancestorsOf, rootOf, type UiNode } from "./ui-tree.ts";
import { shownScenes } from "./view.ts";

const edgesOf = ({ x, y, width, height }: UiNode): Edges => rectAt(x, y, width, height);

export const holdsPoint = (node: UiNode, point: Point): boolean => contains(edgesOf(node), point);

/** The points at these fractions of a rectangle's width and height, row by row. */
export function gridIn({ left, top, right, bottom }: Edges, fractions: readonly number[]): Point[] {
  const along = (start: number, end: number) => [
    ...new Set(fractions.map((at) => Math.floor(start + (end - start) * at))),
  ];
  return along(top, bottom).flatMap((y) => along(left, right).map((x) => ({ x, y })));
}

/** The part of an element that its ancestors leave to be seen. If there is none, `clippedBy` cut off the last of it. */
export function visiblePart(node: UiNode): Edges & { readonly clippedBy?: UiNode } {
  let part = edgesOf(node);
  let escapes = false;
  for (let inner = node; inner.parent; inner = inner.parent) {
    const outer = inner.parent;
    escapes ||= inner.details?.parentClip === false;
    // Nothing escapes the root, which is the canvas.
    if (outer.parent && (escapes || outer.details?.clipChildren === false)) continue;
    part = intersection(part, edgesOf(outer));
    if (part.right <= part.left || part.bottom <= part.top) return { clippedBy: outer, ...part };
  }
  return part;
}

/** The outermost of the element and its ancestors whose own flag is off. */
export function firstWithout(flag: "visible" | "enabled", node: UiNode): UiNode | undefined {
  return [node, ...ancestorsOf(node)].findLast((each) => !each[flag]);
}

export function whyNot(flag: "visible" | "enabled", node: UiNode): Obstacle | undefined {
  const culprit = firstWithout(flag, node);
  const state = flag === "visible" ? "hidden" : "disabled";
  if (!culprit) return undefined;
  if (!culprit.parent) return new Obstacle(`it is ${state}, as its scene ${culprit.name} is not active`);
  return new Obstacle(culprit === node ? `it is ${state}` : `it is inside ${culprit.name}, which is ${state}`);
}

export function whyClipped(box: UiNode): Obstacle {
  if (!box.parent) return new Obstacle("it is outside the canvas");
  return new Obstacle(`it is ${isKind(box, "scroll") ? "" : "clipped or "}scrolled out of its box ${box.name}`);
}

/** Why the element is not drawn at all, wherever it is scrolled to. `scenes` are those of the main window. */
export function whyNotDrawn(node: UiNode, scenes: readonly SceneInfo[]): Obstacle | undefined {
  const hidden = whyNot("visible", node);
  if (hidden) return hidden;
  const scene = scenes.find(({ name }) => sameName(name, rootOf(node).name));
  const shown = shownScenes(scenes);
  if (scene?.status === "active" && !shown.includes(scene)) {
    return new Obstacle(`its scene ${scene.name} is under the full-screen scene ${shown.at(-1)?.name}`);
  }
  return node.width > 0 && node.height > 0 ? undefined : new Obstacle(`its size is ${node.width}x${node.height}`);
}

/** Why a person cannot see the element now, or undefined if they can. */
export function whyUnseen(node: UiNode, scenes: readonly SceneInfo[]): Obstacle | undefined {
  const { clippedBy } = visiblePart(node);
  return whyNotDrawn(node, scenes) ?? (clippedBy && whyClipped(clippedBy));
}
