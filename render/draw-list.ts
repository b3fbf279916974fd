import { type Element, type Font, f32, type Measurement, type Style } from "../layout/index.ts";
import type { Edges, Rect, Size } from "../layout/shapes.ts";
import { addBackground, addBorders, addOutline, inkOf, WHITE, wholePicture } from "./box-ops.ts";
import type { DrawOp, Ink } from "./draw-op.ts";
import { checkOpCount } from "./op-limit.ts";
import { placePicture, sourceOf } from "./picture-ops.ts";
import { addText } from "./text-ops.ts";

/** What the draw list has to ask of the host or engine that uses it. */
export interface DrawHooks {
  /** Whether an even border on a rounded box is one ring. Otherwise borders are square whatever the radius. */
  readonly ringBorders?: boolean;
  naturalSize?(source: string): Size | undefined;
  /** Makes the operation that draws a picture, if any. By default the whole file is drawn. */
  picture?(source: string, area: Rect, ink: Ink, element: Element): DrawOp | undefined;
  /** The operations of a native that is drawn by whoever uses the list. They follow its background and border. */
  ownOps?(element: Element, opacity: number): readonly DrawOp[] | undefined;
  /** Whether an element is painted after the rest of the tree, free of its ancestors' clips and opacity. */
  isDeferred?(element: Element): boolean;
  /** Called after a scroll box's children and their clip, before its outline. */
  addScrollBar?(element: Element, opacity: number, ops: DrawOp[]): void;
}

/** An element's own operations, with the inputs that they were made from. */
interface CachedOps extends Rect {
  /** Stands for the list that made them. Another may have other hooks, so it does not use these. */
  readonly owner: symbol;
  readonly style: Style;
  readonly measured: Measurement | undefined;
  readonly opacity: number;
  readonly ops: readonly DrawOp[];
  /** The operations of the element and its descendants. Any change among them places it again, which discards these. */
  subtree: SubtreeOps | undefined;
}

interface SubtreeOps {
  readonly placings: number;
  readonly ops: readonly DrawOp[];
}

/** Each level of the tree keeps its own copy, so only small subtrees are cached. */
const MAX_SUBTREE_OPS = 512;

const UNCLIP: DrawOp = { kind: "unclip" };

/** Turns placed elements into draw lists. Keep one for each screen: what has not changed keeps its operations. */
export class DrawList {
  readonly #id = Symbol();
  readonly #hooks: DrawHooks;
  /** Counts the pictures, scroll boxes and deferred elements: what they draw depends on more than the tree. */
  #hooksAsked = 0;
  #ops: DrawOp[] = [];
  #deferred: Element[] = [];
  #clip: Edges | undefined;

  constructor(hooks: DrawHooks = {}) {
    this.#hooks = hooks;
  }

  /** Paints each root over the one before. Nothing is skipped for being off screen or clipped away. */
  draw(roots: readonly Element[], font: Font): DrawOp[] {
    this.#ops = [];
    this.#clip = undefined;
    for (const root of roots) {
      this.#deferred = [root];
      for (const element of this.#deferred) this.#paint(element, 1, font);
    }
    return this.#ops;
  }

  /**
   * Draws one element's box and its text or picture, without its children or its outline, for an engine that has its own
   * painting order. `clip` is the clip in force, which an overflowing picture narrows and then restores.
   */
  drawAlone(element: Element, opacity: number, font: Font, clip?: Rect): DrawOp[] {
    this.#ops = [];
    this.#clip = clip && edgesOf(clip);
    this.#addOwnOps(element, opacity, font);
    return this.#ops;
  }

  #paint(element: Element, outerOpacity: number, font: Font): void {
    const ops = this.#ops;
    const opacity = f32(outerOpacity * element.style.opacity);
    const memo = element.drawMemo as CachedOps | undefined;
    const known = memo?.owner === this.#id ? memo : undefined;
    const subtree = known?.opacity === opacity ? known.subtree : undefined;
    checkOpCount(ops.length);
    if (subtree?.placings === element.placings) {
      ops.push(...subtree.ops);
      return;
    }
    const start = ops.length;
    const hooksAsked = this.#hooksAsked;
    const cached = this.#paintOwn(element, opacity, font, known);
    element.drawMemo = cached;
    if (element.kind === "native") return;
    if (element.children.length > 0 || element.kind === "scroll") this.#paintChildren(element, opacity, font);
    if (element.style.outlineWidth > 0) addOutline(ops, element, opacity);
    if (
      cached &&
      element.children.length > 0 &&
      hooksAsked === this.#hooksAsked &&
      ops.length - start <= MAX_SUBTREE_OPS
    ) {
      cached.subtree = { placings: element.placings, ops: ops.slice(start) };
    }
  }

  /** Paints an element without its children. It gives what to cache, which is nothing for a picture or a native. */
  #paintOwn(element: Element, opacity: number, font: Font, known: CachedOps | undefined): CachedOps | undefined {
    const { style, kind, x, y, w, h } = element;
    if (kind === "native") {
      this.#paintNative(element, opacity, font);
      return undefined;
    }
    if (style.picture !== undefined || kind === "image") {
      this.#hooksAsked++;
      this.#addOwnOps(element, opacity, font);
      return undefined;
    }
    const measured = kind === "text" ? element.measured : undefined;
    const sameBox = known !== undefined && known.x === x && known.y === y && known.w === w && known.h === h;
    if (sameBox && known.style === style && known.measured === measured && known.opacity === opacity) {
      known.subtree = undefined;
      for (const op of known.ops) this.#ops.push(op);
      return known;
    }
    const start = this.#ops.length;
    this.#addOwnOps(element, opacity, font);
    return { owner: this.#id, style, measured, opacity, x, y, w, h, ops: this.#ops.slice(start), subtree: undefined };
  }

  #paintNative(element: Element, opacity: number, font: Font): void {
    const { tag, x, y, w, h, style } = element;
    const own = this.#hooks.ownOps?.(element, opacity);
    if (!own) {
      this.#ops.push({ kind: "native", tag, x, y, w, h });
      return;
    }
    this.#hooksAsked++;
    this.#addOwnOps(element, opacity, font);
    for (const op of own) this.#ops.push(op);
    if (style.outlineWidth > 0) addOutline(this.#ops, element, opacity);
  }

  #paintChildren(element: Element, opacity: number, font: Font): void {
    const hooks = this.#hooks;
    const clip = this.#clip;
    const scrolls = element.kind === "scroll";
    if (scrolls) this.#narrowClip(element);
    const children = stackingOrder(element.children);
    for (let index = 0; index < children.length; index++) {
      const child = children[index] as Element;
      // The children of a leaf, such as an `<img>` left open, are never laid out.
      if (!child.measured) continue;
      if (hooks.isDeferred?.(child)) {
        this.#hooksAsked++;
        this.#deferred.push(child);
      } else this.#paint(child, opacity, font);
    }
    if (!scrolls) return;
    this.#hooksAsked++;
    this.#restoreClip(clip);
    hooks.addScrollBar?.(element, opacity, this.#ops);
  }

  #addOwnOps(element: Element, opacity: number, font: Font): void {
    const ops = this.#ops;
    const { style, kind } = element;
    addBackground(ops, element, opacity);
    if (style.picture !== undefined) this.#addPicture(style.picture, element, inkOf(WHITE, opacity), element);
    addBorders(ops, element, opacity, this.#hooks.ringBorders);
    if (kind === "text") addText(ops, element, opacity, font);
    else if (kind === "image") this.#addImage(element, opacity);
  }

  #addImage(element: Element, opacity: number): void {
    const source = sourceOf(element);
    // Asking for a size may decode the file, and a picture that fills its box needs none.
    const natural = element.style.objectFit === "fill" ? undefined : this.#hooks.naturalSize?.(source);
    const { area, ink, clip } = placePicture(element, natural, opacity);
    const outerClip = this.#clip;
    if (clip) this.#narrowClip(clip);
    this.#addPicture(source, area, ink, element);
    if (clip) this.#restoreClip(outerClip);
  }

  #addPicture(source: string, area: Rect, ink: Ink, element: Element): void {
    const op = this.#hooks.picture ? this.#hooks.picture(source, area, ink, element) : wholePicture(source, area, ink);
    if (op) this.#ops.push(op);
  }

  #narrowClip(area: Rect): void {
    const own = edgesOf(area);
    const outer = this.#clip ?? own;
    const left = Math.max(own.left, outer.left);
    const top = Math.max(own.top, outer.top);
    this.#clip = { left, top, right: Math.min(own.right, outer.right), bottom: Math.min(own.bottom, outer.bottom) };
    this.#ops.push({
      kind: "clip",
      x: left,
      y: top,
      w: Math.max(f32(this.#clip.right - left), 0),
      h: Math.max(f32(this.#clip.bottom - top), 0),
    });
  }

  /** ludic does not raise a negative size to 0 here. */
  #restoreClip(clip: Edges | undefined): void {
    this.#clip = clip;
    this.#ops.push(
      clip
        ? { kind: "clip", x: clip.left, y: clip.top, w: f32(clip.right - clip.left), h: f32(clip.bottom - clip.top) }
        : UNCLIP,
    );
  }
}

function edgesOf({ x, y, w, h }: Rect): Edges {
  return { left: x, top: y, right: f32(x + w), bottom: f32(y + h) };
}

const isStatic = ({ style }: Element): boolean => style.position === "static";

/** The order in which children are painted: the static ones as they come, then the positioned ones by rising `z-index`, even a negative one. */
export function stackingOrder(children: readonly Element[]): readonly Element[] {
  if (children.every(isStatic)) return children;
  const positioned = children.filter((child) => !isStatic(child)).sort((a, b) => a.style.zIndex - b.style.zIndex);
  return children.filter(isStatic).concat(positioned);
}
