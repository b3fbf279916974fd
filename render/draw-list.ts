import { type Element, type Font, f32, type Measurement, type Style } from "../layout/index.ts";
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
  /** Adds operations after an element's children and their clip, before its outline. */
  decorate?(element: Element, opacity: number, ops: DrawOp[]): void;
}

/** An element's own operations, with all that they were made from. */
interface Drawn extends Area {
  readonly style: Style;
  readonly measured: Measurement | undefined;
  readonly opacity: number;
  readonly ops: readonly DrawOp[];
}

interface Edges {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

const UNCLIP: DrawOp = { kind: "unclip" };

/** Turns placed elements into draw lists. Keep one for each screen: what has not changed keeps its operations. */
export class DrawList {
  /** By the order in which elements were painted. */
  private readonly drawn: Drawn[] = [];
  private count = 0;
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
    const { ops, hooks } = this;
    const { style, kind } = element;
    const opacity = f32(outerOpacity * style.opacity);
    checkOpCount(ops.length);
    if (kind === "native") {
      ops.push({ kind: "native", tag: element.tag, x: element.x, y: element.y, w: element.w, h: element.h });
      return;
    }
    if (style.picture === undefined && kind !== "image")
      for (const op of this.ownOps(element, opacity, font)) ops.push(op);
    else this.addOwnOps(ops, element, opacity, font);

    const outerClip = this.clip;
    if (kind === "scroll") this.narrowClip(element);
    for (const child of stackingOrder(element.children)) {
      // The children of a leaf, such as an `<img>` left open, are never laid out.
      if (!child.measured) continue;
      if (hooks.isDeferred?.(child)) this.deferred.push(child);
      else this.paint(child, opacity, font);
    }
    if (kind === "scroll") this.restoreClip(outerClip);
    hooks.decorate?.(element, opacity, ops);
    if (style.outlineWidth > 0) addOutline(ops, element, opacity);
  }

  /** For an element with no picture, whose operations depend on nothing but itself. */
  private ownOps(element: Element, opacity: number, font: Font): readonly DrawOp[] {
    const { style, x, y, w, h } = element;
    const measured = element.kind === "text" ? element.measured : undefined;
    const index = this.count++;
    const known = this.drawn[index];
    const sameBox = known !== undefined && known.x === x && known.y === y && known.w === w && known.h === h;
    if (sameBox && known.style === style && known.measured === measured && known.opacity === opacity) return known.ops;
    const ops: DrawOp[] = [];
    this.addOwnOps(ops, element, opacity, font);
    this.drawn[index] = { style, measured, opacity, x, y, w, h, ops };
    return ops;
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
    const { area, ink, clip } = placePicture(element, this.hooks.naturalSize?.(source), opacity);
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
