import { type Color, type Element, f32, type Sides, type Style } from "../layout/index.ts";
import type { Rect } from "../layout/shapes.ts";
import type { Cuts, DrawOp, ImageOp, Ink } from "./draw-op.ts";
import { gradientBands } from "./gradient-ops.ts";

export const WHITE: Color = { rgb: 0xffffff, alpha: 1 };

/** A colour that is unset draws as black. */
export function inkOf({ rgb, alpha }: Color, opacity: number): Ink {
  return { rgb: Math.max(rgb, 0), alpha: f32(alpha * opacity) };
}

/** Fills a rectangle, with round corners if it has a radius. */
export function plainFill({ x, y, w, h }: Rect, radius: number, { rgb, alpha }: Ink): DrawOp {
  return radius > 0 ? { kind: "round", x, y, w, h, radius, rgb, alpha } : { kind: "rect", x, y, w, h, rgb, alpha };
}

/** Adds what lies under an element's background picture: its shadow, its background and its gradient. */
export function addBackground(ops: DrawOp[], element: Element, opacity: number): void {
  const { style, x, y, w, h } = element;
  const { shadow, borderImage, gradient } = style;
  if (shadow && shadow.color.rgb >= 0) {
    ops.push(fill({ x: f32(x + shadow.dx), y: f32(y + shadow.dy), w, h }, style, inkOf(shadow.color, opacity)));
  }
  const background = style.background ?? (borderImage && WHITE);
  if (background && background.alpha * opacity > 0) ops.push(fill(element, style, inkOf(background, opacity)));
  if (gradient) ops.push(...gradientBands(element, gradient, opacity));
}

function fill(area: Rect, { borderImage, radius }: Style, ink: Ink): DrawOp {
  if (!borderImage) return plainFill(area, radius, ink);
  const { x, y, w, h } = area;
  const { corner } = borderImage;
  return { kind: "nine", ...borderImage, x, y, w, h, columns: cuts(x, w, corner), rows: cuts(y, h, corner), ...ink };
}

/** Where a nine-slice is cut along one side: on whole pixels, with neither corner taking more than half. */
function cuts(start: number, length: number, corner: number): Cuts {
  const depth = Math.max(0, Math.min(corner, length / 2));
  const end = f32(start + length);
  const snap = (position: number): number => Math.floor(f32(f32(position) + 0.5));
  return [snap(start), snap(start + depth), snap(end - depth), snap(end)];
}

export function wholePicture(source: string, { x, y, w, h }: Rect, { rgb, alpha }: Ink): ImageOp {
  return { kind: "image", source, cell: undefined, x, y, w, h, u0: 0, v0: 0, u1: 1, v1: 1, rgb, alpha };
}

export function addBorders(ops: DrawOp[], element: Element, opacity: number, asRing = false): void {
  const { border, borderColor, inherited, radius } = element.style;
  const { top, right, bottom, left } = border;
  if (!(top > 0 || right > 0 || bottom > 0 || left > 0)) return;
  const ink = inkOf(borderColor ?? inherited.color, opacity);
  const { x, y, w, h } = element;
  const isEven = top === right && top === bottom && top === left;
  if (asRing && isEven && radius > 0) ops.push({ kind: "ring", x, y, w, h, radius, width: top, ...ink });
  else addFrame(ops, element, border, ink);
}

export function addOutline(ops: DrawOp[], { style, x, y, w, h }: Element, opacity: number): void {
  const { outlineWidth: width, radius } = style;
  const ink = inkOf(style.outlineColor ?? { rgb: style.inherited.color.rgb, alpha: 1 }, opacity);
  const reach = f32(style.outlineOffset + width);
  const area = { x: f32(x - reach), y: f32(y - reach), w: f32(w + 2 * reach), h: f32(h + 2 * reach) };
  if (radius > 0) ops.push({ kind: "ring", ...area, radius: f32(radius + reach), width, ...ink });
  else addFrame(ops, area, { top: width, right: width, bottom: width, left: width }, ink);
}

function addFrame(ops: DrawOp[], { x, y, w, h }: Rect, { top, right, bottom, left }: Sides, ink: Ink): void {
  const between = f32(f32(h - top) - bottom);
  if (top > 0) ops.push(plainFill({ x, y, w, h: top }, 0, ink));
  if (bottom > 0) ops.push(plainFill({ x, y: f32(f32(y + h) - bottom), w, h: bottom }, 0, ink));
  if (left > 0) ops.push(plainFill({ x, y: f32(y + top), w: left, h: between }, 0, ink));
  if (right > 0) ops.push(plainFill({ x: f32(f32(x + w) - right), y: f32(y + top), w: right, h: between }, 0, ink));
}
