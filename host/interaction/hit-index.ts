import { type Element, f32, walk } from "../../layout/index.ts";
import type { Edges, Point } from "../../layout/shapes.ts";

/** Consecutive siblings usually lie close together, so one rectangle round them rules them all out for most points. */
const GROUP_SIZE = 16;
/** Grouping walks the whole subtree, so it only pays once a parent has stood still for a few frames' searches. */
const SEARCHES_BEFORE_GROUPING = 8;

/** One child, or a run of groups, with the rectangle round it and all that it holds. */
interface Group extends Edges {
  readonly child: Element | undefined;
  readonly groups: readonly Group[];
}

/** Finds which of very many siblings a point can concern, without looking at each. */
export class HitIndex {
  readonly #parents = new WeakMap<Element, { readonly placings: number; searches: number; all?: Group }>();

  /** In tree order, the children that contain the point or hold something that does. There may be others among them. */
  childrenNear(parent: Element, point: Point): readonly Element[] {
    const { children, placings } = parent;
    if (children.length <= GROUP_SIZE) return children;
    const before = this.#parents.get(parent);
    const known = before?.placings === placings ? before : { placings, searches: 0 };
    this.#parents.set(parent, known);
    if (++known.searches <= SEARCHES_BEFORE_GROUPING) return children;
    known.all ??= grouped(children.map(groupOf));
    return childrenIn(known.all, point);
  }
}

function groupOf(child: Element): Group {
  const boxes: Edges[] = [];
  walk(child, ({ x, y, w, h }) => boxes.push({ left: x, top: y, right: f32(x + w), bottom: f32(y + h) }));
  return around(boxes, child, []);
}

function grouped(groups: readonly Group[]): Group {
  if (groups.length <= GROUP_SIZE) return around(groups, undefined, groups);
  const runs = Array.from({ length: Math.ceil(groups.length / GROUP_SIZE) }, (_, run) =>
    grouped(groups.slice(run * GROUP_SIZE, (run + 1) * GROUP_SIZE)),
  );
  return grouped(runs);
}

function around(boxes: readonly Edges[], child: Group["child"], groups: Group["groups"]): Group {
  const { left, top, right, bottom } = boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
  return { left, top, right, bottom, child, groups };
}

function childrenIn(
  { left, top, right, bottom, child, groups }: Group,
  point: Point,
  found: Element[] = [],
): Element[] {
  if (point.x < left || point.x >= right || point.y < top || point.y >= bottom) return found;
  if (child) found.push(child);
  else for (const group of groups) childrenIn(group, point, found);
  return found;
}
