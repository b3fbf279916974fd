import { type Element, type Font, f32, type Measurement, type Style } from "../layout/index.ts";
import type { Edges } from "../layout/shapes.ts";
import { addBackground, addBorders, addOutline, inkOf, WHITE, wholePicture } from "./box-ops.ts";
import type { Area, DrawOp, Ink } from "./draw-op.ts";
import { checkOpCount } from "./op-limit.ts";
import { type NaturalSize, placePicture, sourceOf } from "./picture-ops.ts";
import { addText } from "./text-ops.ts";

/** What only the engine knows. */
export interface DrawHooks {
  naturalSize?(source: string): NaturalSize | undefined;
  /** The operation for a picture, if any. By default it is the whole file. */
  picture?(source: string, area: Area, ink: Ink, element: Element): DrawOp | undefined;
  /** Whether it is left for after the whole tree, free of its ancestors' clips and opacity. */
  isDeferred?(element: Element): boolean;
  /** Called after a scroll box's children and their clip, before its outline. */
  addScrollBar?(element: Element, opacity: number, ops: DrawOp[]): void;
}

/** An element's own operations, with all that they were made from. */
interface Drawn extends Area {
  readonly style: Style;
  readonly measured: Measurement | undefined;
  readonly opacity: number;
  readonly ops: DrawOp[];
  /** Those of all it holds too. They stand until the element is placed again, as any change inside it makes it be. */
  whole: Whole | undefined;
}

interface Whole {
  readonly element: Element;
  readonly placings: number;
  readonly elementCount: number;
  readonly ops: readonly DrawOp[];
}

/** Each level of the tree keeps its own copy, so only small parts are kept. */
const MOST_OPS_KEPT_WHOLE = 512;

const UNCLIP: DrawOp = { kind: "unclip" };

/** Turns placed elements into draw lists. Keep one for each screen: what has not changed keeps its operations. */
export class DrawList {
  /** By the order in which elements were painted. */
  private readonly drawn: (Drawn | undefined)[] = [];
  private count = 0;
  /** Counts the pictures, scroll boxes and deferred elements: what they draw depends on more than the tree. */
  private hooksAsked = 0;
  private ops: DrawOp[] = [];
  private deferred: Element[] = [];
  private clip: Edges | undefined;

  constructor(private readonly hooks: DrawHooks = {}) {}

  /** Paints each root over the one before. Nothing is skipped for being off screen or clipped away. */
  draw(roots: readonly Element[], font: Font): DrawOp[] {
    this.ops = [];
    this.count = 0;
    this.clip = undefined;
    for (const root of roots) {
      this.deferred = [root];
      for (const element of this.deferred) this.paint(element, 1, font);
    }
    this.drawn.length = this.count;
    return this.ops;
  }

  /**
   * One element's box and its text or picture, without its children or its outline, for an engine that has its own
   * painting order. `clip` is the clip in force, which an overflowing picture narrows and then restores.
   */
  drawAlone(element: Element, opacity: number, font: Font, clip?: Area): DrawOp[] {
    this.ops = [];
    this.clip = clip && edgesOf(clip);
    this.addOwnOps(this.ops, element, opacity, font);
    return this.ops;
  }

  private paint(element: Element, outerOpacity: number, font: Font): void {
    const { ops } = this;
    const index = this.count++;
    const opacity = f32(outerOpacity * element.style.opacity);
    const known = this.drawn[index];
    const whole = known?.opacity === opacity ? known.whole : undefined;
    checkOpCount(ops.length);
    if (whole?.element === element && whole.placings === element.placings) {
      ops.push(...whole.ops);
      this.count = index + whole.elementCount;
      return;
    }
    const start = ops.length;
    const hooksAsked = this.hooksAsked;
    const drawn = this.paintOwn(element, opacity, font, known);
    this.drawn[index] = drawn;
    if (element.kind === "native") return;
    this.paintChildren(element, opacity, font);
    if (element.style.outlineWidth > 0) addOutline(ops, element, opacity);
    if (
      drawn &&
      element.children.length > 0 &&
      hooksAsked === this.hooksAsked &&
      ops.length - start <= MOST_OPS_KEPT_WHOLE
    ) {
      drawn.whole = { element, placings: element.placings, elementCount: this.count - index, ops: ops.slice(start) };
    }
  }

  /** Gives what to remember, unless a picture is involved. */
  private paintOwn(element: Element, opacity: number, font: Font, known: Drawn | undefined): Drawn | undefined {
    const { style, kind, x, y, w, h } = element;
    if (kind === "native") {
      this.ops.push({ kind: "native", tag: element.tag, x, y, w, h });
      return undefined;
    }
    if (style.picture !== undefined || kind === "image") {
      this.hooksAsked++;
      this.addOwnOps(this.ops, element, opacity, font);
      return undefined;
    }
    const measured = kind === "text" ? element.measured : undefined;
    const sameBox = known !== undefined && known.x === x && known.y === y && known.w === w && known.h === h;
    let drawn =
      sameBox && known.style === style && known.measured === measured && known.opacity === opacity ? known : undefined;
    if (drawn) drawn.whole = undefined;
    else {
      drawn = { style, measured, opacity, x, y, w, h, ops: [], whole: undefined };
      this.addOwnOps(drawn.ops, element, opacity, font);
    }
    for (const op of drawn.ops) this.ops.push(op);
    return drawn;
  }

  private paintChildren(element: Element, opacity: number, font: Font): void {
    const { hooks, clip } = this;
    const scrolls = element.kind === "scroll";
    if (scrolls) this.narrowClip(element);
    for (const child of stackingOrder(element.children)) {
      // The children of a leaf, such as an `<img>` left open, are never laid out.
      if (!child.measured) continue;
      if (hooks.isDeferred?.(child)) {
        this.hooksAsked++;
        this.deferred.push(child);
      } else this.paint(child, opacity, font);
    }
    if (!scrolls) return;
    this.hooksAsked++;
    this.restoreClip(clip);
    hooks.addScrollBar?.(element, opacity, this.ops);
  }

  private addOwnOps(ops: DrawOp[], element: Element, opacity: number, font: Font): void {
    const { style, kind } = element;
    addBackground(ops, element, opacity);
    if (style.picture !== undefined) this.addPicture(style.picture, element, inkOf(WHITE, opacity), element);
    addBorders(ops, element, opacity);
    if (kind === "text") addText(ops, element, opacity, font);
    else if (kind === "image") this.addImage(element, opacity);
  }

  private addImage(element: Element, opacity: number): void {
    const source = sourceOf(element);
    // Asking for a size may decode the file, and a picture that fills its box needs none.
    const natural = element.style.objectFit === "fill" ? undefined : this.hooks.naturalSize?.(source);
    const { area, ink, clip } = placePicture(element, natural, opacity);
    const outerClip = this.clip;
    if (clip) this.narrowClip(clip);
    this.addPicture(source, area, ink, element);
    if (clip) this.restoreClip(outerClip);
  }

  private addPicture(source: string, area: Area, ink: Ink, element: Element): void {
    const op = this.hooks.picture ? this.hooks.picture(source, area, ink, element) : wholePicture(source, area, ink);
    if (op) this.ops.push(op);
  }

  private narrowClip(area: Area): void {
    const own = edgesOf(area);
    const outer = this.clip ?? own;
    const left = Math.max(own.left, outer.left);
    const top = Math.max(own.top, outer.top);
    this.clip = { left, top, right: Math.min(own.right, outer.right), bottom: Math.min(own.bottom, outer.bottom) };
    this.ops.push({
      kind: "clip",
      x: left,
      y: top,
      w: Math.max(f32(this.clip.right - left), 0),
      h: Math.max(f32(this.clip.bottom - top), 0),
    });
  }

  /** ludic does not raise a negative size to 0 here. */
  private restoreClip(clip: Edges | undefined): void {
    this.clip = clip;
    this.ops.push(
      clip
        ? { kind: "clip", x: clip.left, y: clip.top, w: f32(clip.right - clip.left), h: f32(clip.bottom - clip.top) }
        : UNCLIP,
    );
  }
}

function edgesOf({ x, y, w, h }: Area): Edges {
  return { left: x, top: y, right: f32(x + w), bottom: f32(y + h) };
}

const isStatic = ({ style }: Element): boolean => style.position === "static";

/** Static children as they come, then the positioned ones by rising `z-index`, even a negative one. */
export function stackingOrder(children: readonly Element[]): readonly Element[] {
  if (children.every(isStatic)) return children;
  const positioned = children.filter((child) => !isStatic(child)).sort((a, b) => a.style.zIndex - b.style.zIndex);
  return children.filter(isStatic).concat(positioned);
}
