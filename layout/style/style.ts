import type { Sides, Size } from "../shapes.ts";
import type { Place } from "../source.ts";
import { f32 } from "../value/numbers.ts";
import { type Color, DEFAULT_TEXT_COLOR } from "./color.ts";
import type { Gradient } from "./gradient.ts";
import type { Variables } from "./variables.ts";

/** The screen's size in screen pixels. `scale` is the number of screen pixels in a design pixel. */
export interface Viewport extends Size {
  readonly scale: number;
}

/** A number of screen pixels, plus a percentage of some other length. */
export interface Length {
  readonly pixels: number;
  readonly percent: number;
}

export interface Dimension extends Length {
  readonly mode: "auto" | "fill" | "fixed" | "percent";
}

export const AUTO: Dimension = { mode: "auto", pixels: 0, percent: 0 };
export const FILL: Dimension = { mode: "fill", pixels: 0, percent: 0 };

/** What an element's style starts out with, before the cascade. */
export type Preset = Readonly<Partial<Pick<Style, "width" | "height" | "position" | "zIndex" | "inset">>>;

export function resolveLength({ pixels, percent }: Length, whole: number): number {
  return percent === 0 ? pixels : f32(f32(f32(whole * percent) / 100) + pixels);
}

export const SIDE_NAMES = ["top", "right", "bottom", "left"] as const;

export function allSides<Side>(side: Side): Sides<Side> {
  return { top: side, right: side, bottom: side, left: side };
}

const NO_SIDES = allSides(0);
const NO_INSETS = allSides(undefined);

export type Align = "start" | "center" | "end" | "stretch";
export type Justify = "start" | "center" | "end" | "space-between" | "space-around" | "space-evenly";
export type ObjectFit = "fill" | "contain" | "cover" | "none" | "scale-down";
export type TextTransform = "none" | "uppercase" | "lowercase" | "capitalize";

export interface Shadow {
  readonly dx: number;
  readonly dy: number;
  readonly color: Color;
}

/** A multiple of each text's font size, or a fixed number of screen pixels. */
export interface LineHeight {
  readonly amount: number;
  readonly fixed: boolean;
}

/** What an element hands down to its children, its own declarations included. */
export interface Inherited {
  readonly color: Color;
  readonly fontSize: number;
  readonly lineHeight: LineHeight;
  readonly textShadow: Shadow | undefined;
  /** The smallest size that `text-fit` may shrink to, or 0 when it is off. */
  readonly leastFontSize: number;
  readonly textTransform: TextTransform;
  readonly letterSpacing: number;
  /** The product of the element's `zoom` and all its ancestors'. */
  readonly zoom: number;
  readonly variables: Variables | undefined;
}

export const BASE_FONT_SIZE = 16;
export const NORMAL_LINE_HEIGHT = 1.25;

export function rootInheritance(scale: number): Inherited {
  return {
    color: DEFAULT_TEXT_COLOR,
    fontSize: f32(BASE_FONT_SIZE * scale),
    lineHeight: { amount: NORMAL_LINE_HEIGHT, fixed: false },
    textShadow: undefined,
    leastFontSize: 0,
    textTransform: "none",
    letterSpacing: 0,
    zoom: 1,
    variables: undefined,
  };
}

export interface Animation {
  readonly name: string;
  readonly seconds: number;
  readonly infinite: boolean;
  readonly alternate: boolean;
  readonly at: Place | undefined;
}

/** An element's computed style, in screen pixels. Elements share these, so only the cascade writes to one. */
export class Style {
  width = AUTO;
  height = AUTO;
  minWidth = 0;
  minHeight = 0;
  /** A maximum of 0 or less is no limit. */
  maxWidth = 0;
  maxHeight = 0;
  padding = NO_SIDES;
  margin = NO_SIDES;
  border = NO_SIDES;
  /** The sum of the padding and the border on both sides. */
  edgeX = 0;
  edgeY = 0;
  gap = 0;
  aspectRatio = 0;
  zoom = 1;
  /** When this is false, `zoom` magnifies only what is inside the box, and not its size, margins or insets. */
  zoomsOwnBox = true;

  /** While this is undefined, the `hidden` attribute decides. */
  displayed: boolean | undefined = undefined;
  row = false;
  wrap = false;
  alignItems: Align = "start";
  alignSelf: Align | undefined = undefined;
  justify: Justify = "start";
  grow = 0;
  shrink: number | undefined = undefined;
  order = 0;
  zIndex = 0;
  position: "static" | "relative" | "absolute" | "fixed" = "static";
  inset: Sides<Length | undefined> = NO_INSETS;
  /** The point of an absolute box, as fractions of its size, that `left` and `top` place. */
  pivotX = 0;
  pivotY = 0;
  /** The share of its parent's growth that each edge follows, in place of what its insets would make it follow. */
  anchors: Sides | undefined = undefined;
  /** The size from which its children's anchors count its growth. */
  anchorBase: Size | undefined = undefined;
  scrolls = false;

  /** The inheritable properties that the element itself declares. */
  own: { -readonly [Name in Exclude<keyof Inherited, "zoom" | "variables">]?: Inherited[Name] | undefined } = {};
  ownVariables: Map<string, string> | undefined = undefined;
  textAlign: "left" | "center" | "right" = "left";
  wrapsText = true;
  ellipsis = false;

  opacity = 1;
  background: Color | undefined = undefined;
  gradient: Gradient | undefined = undefined;
  picture: string | undefined = undefined;
  borderColor: Color | undefined = undefined;
  radius = 0;
  borderImage: { readonly source: string; readonly slice: number; readonly corner: number } | undefined = undefined;
  shadow: Shadow | undefined = undefined;
  outlineWidth = 0;
  outlineOffset = 0;
  outlineColor: Color | undefined = undefined;
  objectFit: ObjectFit = "fill";

  animation: Animation | undefined = undefined;
  transitionSeconds = 0;
  /** While this is undefined, the `disabled` attribute decides. */
  enabled: boolean | undefined = undefined;
  takesPointer = true;
  scrollbarColors: readonly (Color | undefined)[] | undefined = undefined;

  constructor(public inherited: Inherited) {}

  copy(): Style {
    return Object.assign(new Style(this.inherited), this, { own: { ...this.own } });
  }
}

/** The style of an element that has not been styled yet. */
export const UNSTYLED = new Style(rootInheritance(1));
