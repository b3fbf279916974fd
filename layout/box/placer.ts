import type { Rect } from "../shapes.ts";
import { type Dimension, type Length, resolveLength, type Viewport } from "../style/style.ts";
import type { Element, Measurement } from "../tree/element.ts";
import { f32 } from "../value/numbers.ts";
import { anchorShift, growthOf } from "./anchors.ts";
import { type LinePlacer, type LineSlot, lineOf } from "./line.ts";
import { shift } from "./move.ts";
import { breakLines, isInFlow, limitHeight, limitWidth, minus, plus } from "./sizing.ts";

/** An element's box less its padding and border. It may have a negative size. */
export function contentBox({ x, y, w, h, style }: Element): Rect {
  const { padding, border } = style;
  return {
    x: plus(x, padding.left, border.left),
    y: plus(y, padding.top, border.top),
    w: f32(w - style.edgeX),
    h: f32(h - style.edgeY),
  };
}

const NO_SHIFT: Rect = { x: 0, y: 0, w: 0, h: 0 };

interface Waiting {
  readonly container: Measurement;
  /** What the container was last placed with, if that was in the same box and nothing in it has been moved since. */
  readonly before: Measurement | undefined;
}

/** Hands final boxes down the tree. It never measures again, and skips what is already in its place. */
export class Placer {
  /** The containers that have their own box, but whose children have none yet. */
  readonly #waiting: Waiting[] = [];
  /** The `relative` elements, outermost first, with the content boxes of their parents. */
  readonly #relative: [Element, Rect][] = [];
  readonly #lines: LinePlacer;
  readonly #viewport: Viewport;
  readonly #shrinks: boolean;

  /** `shrinks` is the screen's `shrinksByGrowth`. */
  constructor(lines: LinePlacer, viewport: Viewport, shrinks = false) {
    this.#shrinks = shrinks;
    this.#lines = lines;
    this.#viewport = viewport;
  }

  /** Places a whole tree. It works through a list, since recursion would overflow the stack on the deepest trees. */
  placeTree(root: Measurement, { x, y, w, h }: Rect): void {
    this.#place(root, x, y, w, h);
    for (let next = this.#waiting.pop(); next; next = this.#waiting.pop()) {
      const { container, before } = next;
      if (before && hasSameSlots(container, before)) this.#keepSlots(container.flow, before.flow);
      else if (container.flow.length > 0) this.#placeFlow(container);
      for (const child of container.floating) this.#placeFloating(child, container.element);
    }
    for (const [element, content] of this.#relative.reverse()) offsetRelative(element, content);
  }

  #place(measurement: Measurement, x: number, y: number, w: number, h: number): void {
    const { element } = measurement;
    const staysPut = element.inPlace && element.x === x && element.y === y && element.w === w && element.h === h;
    const before = staysPut ? element.measured : undefined;
    if (before === measurement) return;
    element.measured = measurement;
    element.inPlace = true;
    element.placings++;
    element.x = x;
    element.y = y;
    element.w = w;
    element.h = h;
    if (element.children.length > 0) this.#waiting.push({ container: measurement, before });
  }

  /** Leaves every child in its box, and goes on inside those that have changed. */
  #keepSlots(flow: readonly Measurement[], before: readonly Measurement[]): void {
    for (let index = 0; index < flow.length; index++) {
      const item = flow[index] as Measurement;
      if (item !== before[index]) this.#place(item, item.element.x, item.element.y, item.element.w, item.element.h);
    }
  }

  #placeFlow({ element, flow, naturalHeight }: Measurement): void {
    const { style, kind, children } = element;
    const content = contentBox(element);
    if (!(style.row && style.wrap)) {
      // A scroll box's children are never squeezed vertically.
      const height = kind === "scroll" ? f32(Math.max(naturalHeight, element.h) - style.edgeY) : content.h;
      this.#placeLine(flow, element, content, content.y, height);
      return;
    }
    // ludic counts a first child that is out of flow as an item of no width.
    const first = children.find(({ hidden }) => !hidden);
    let top = content.y;
    for (const { items, height } of breakLines(flow, content.w, style.gap, first && !isInFlow(first))) {
      if (items.length > 0) this.#placeLine(items, element, content, top, height);
      top = plus(top, height, style.gap);
    }
  }

  /** A minimum or maximum size changes a child's box but not its slot, so the other children do not move. */
  #placeLine(items: readonly Measurement[], container: Element, content: Rect, top: number, height: number): void {
    const { style } = container;
    const growth = style.row && style.wrap ? undefined : growthOf(container);
    const { row } = style;
    const line = lineOf(items, style, row ? content.w : height, row ? height : content.w, {
      growth,
      shrinksByGrowth: this.#shrinks,
    });
    const placed = this.#lines.place(line);
    for (let index = 0; index < items.length; index++) {
      const item = items[index] as Measurement;
      const start = placed[3 * index] as number;
      const along = placed[3 * index + 1] as number;
      const { across, shiftAcross } = line.slots[index] as LineSlot;
      const offset = (placed[3 * index + 2] as number) + shiftAcross;
      const own = item.element.style;
      const { margin } = own;
      this.#place(
        item,
        plus(content.x, row ? start : offset, margin.left),
        plus(top, row ? offset : start, margin.top),
        limitWidth(minus(row ? along : across, margin.left, margin.right), own),
        limitHeight(minus(row ? across : along, margin.top, margin.bottom), own),
      );
      if (own.position === "relative") this.#relative.push([item.element, content]);
    }
  }

  /** An absolute box is placed in its direct parent's padding box, positioned or not; a fixed one in the viewport. */
  #placeFloating(measurement: Measurement, parent: Element): void {
    const { position, inset, margin, width, height, pivotX, pivotY, anchors } = measurement.element.style;
    if (position !== "absolute" && position !== "fixed") {
      // This element is hidden, and would otherwise be in flow. It takes no room.
      const { x, y } = contentBox(parent);
      this.#place(measurement, x, y, measurement.width, measurement.height);
      return;
    }
    const { padding } = parent.style;
    const frame =
      position === "fixed" ? { x: 0, y: 0, w: this.#viewport.width, h: this.#viewport.height } : paddingBox(parent);
    const across = { size: width, measured: measurement.width, before: inset.left, after: inset.right, pivot: pivotX };
    const down = { size: height, measured: measurement.height, before: inset.top, after: inset.bottom, pivot: pivotY };
    // An anchored box is placed as if its parent had not grown, and its edges then follow the growth.
    const growth = anchors && growthOf(parent);
    const [x, w] = floatingSpan(
      across,
      frame.x,
      frame.w - (growth?.width ?? 0),
      [margin.left, margin.right],
      padding.left,
    );
    const [y, h] = floatingSpan(
      down,
      frame.y,
      frame.h - (growth?.height ?? 0),
      [margin.top, margin.bottom],
      padding.top,
    );
    const by = anchors && growth ? anchorShift(anchors, growth) : NO_SHIFT;
    const least = this.#shrinks ? 0 : -Infinity;
    this.#place(measurement, x + by.x, y + by.y, Math.max(w + by.w, least), Math.max(h + by.h, least));
  }
}

/** Whether a container's children in flow would get the boxes that they have. Most changes stop at some level. */
function hasSameSlots(now: Measurement, before: Measurement): boolean {
  const { style, flow } = now;
  if (style !== before.style) return false;
  // Where a wrapping row breaks also depends on the children that are out of flow.
  if (flow.length !== before.flow.length || (style.wrap && now.floating.length + before.floating.length > 0))
    return false;
  for (let index = 0; index < flow.length; index++) {
    const item = flow[index] as Measurement;
    const was = before.flow[index] as Measurement;
    if (item === was) continue;
    if (item.element !== was.element || !item.element.inPlace || item.style !== was.style) return false;
    if (item.outerWidth !== was.outerWidth || item.outerHeight !== was.outerHeight) return false;
    if (item.leastHeight !== was.leastHeight) return false;
  }
  return true;
}

function paddingBox({ x, y, w, h, style: { border } }: Element): Rect {
  return {
    x: f32(x + border.left),
    y: f32(y + border.top),
    w: minus(w, border.left, border.right),
    h: minus(h, border.top, border.bottom),
  };
}

const insetOf = (inset: Length | undefined, whole: number): number => (inset ? resolveLength(inset, whole) : 0);

function offsetRelative(element: Element, { w, h }: Rect): void {
  const { left, right, top, bottom } = element.style.inset;
  const dx = f32(insetOf(left, w) - insetOf(right, w));
  const dy = f32(insetOf(top, h) - insetOf(bottom, h));
  if (dx !== 0 || dy !== 0) shift(element, dx, dy);
}

/** One axis of an absolute or fixed element. */
interface FloatingAxis {
  readonly size: Dimension;
  readonly measured: number;
  readonly before: Length | undefined;
  readonly after: Length | undefined;
  readonly pivot: number;
}

/** Gives a floating element's start and length on one axis. Stretched and percentage lengths ignore the limits. */
function floatingSpan(
  { size, measured, before, after, pivot }: FloatingAxis,
  origin: number,
  room: number,
  [marginBefore, marginAfter]: readonly [number, number],
  parentPadding: number,
): [number, number] {
  const from = insetOf(before, room);
  const to = insetOf(after, room);
  const stretches = size.mode === "fill" || (before !== undefined && after !== undefined && size.mode !== "fixed");
  const unstretched = size.mode === "percent" ? resolveLength(size, room) : measured;
  const length = stretches ? minus(minus(room, from, to), marginBefore, marginAfter) : unstretched;
  if (before) return [f32(plus(origin, from, marginBefore) - (stretches || pivot === 0 ? 0 : length * pivot)), length];
  if (after) return [f32(minus(f32(origin + room), to, marginAfter) - length), length];
  return [plus(origin, parentPadding, marginBefore), length];
}
