import type { Element, Style } from "../../layout/index.ts";
import type { Rect, Sides } from "../../layout/shapes.ts";
import type { Fields } from "../../protocol/robot/write-answers.ts";
import type { DrawOp, Ink } from "../../render/draw-op.ts";
import type { Traits } from "./traits.ts";

/** A line of a list or a combo box. */
export interface Item {
  readonly text: string;
  readonly value: ActionValue;
  readonly hint: string;
  readonly selected: boolean;
}

export type ActionValue = string | number | boolean | null;

/** What a widget is made from: an element of a template, or a part that another widget makes for itself. */
export interface Blueprint {
  /** The template's element. A built-in part, such as a list's scroll bar, has none. */
  readonly element: Element | undefined;
  /** The traits that the element or the part states. The widget's class has defaults for the rest. */
  readonly traits: Readonly<Partial<Traits>>;
  /** The widget's border box in canvas pixels, before any scrolling. */
  readonly box: Rect;
  /** What lies between the box and the client area on each side, in canvas pixels. */
  readonly padding: Sides;
  /** Where its words go: the client area, less the room that the default sheet leaves around a caption. */
  readonly content: Rect;
  readonly fontSize: number;
  readonly ink: Ink;
  /** The opacity of its words, and of what its widget draws for itself. */
  readonly opacity: number;
  /** Its `value` attribute. */
  readonly value: ActionValue | undefined;
  readonly items: readonly Item[];
  /** Whether `paint` draws words of its own. */
  readonly showsWords: boolean;
  /** The `layout:` block of `ui.element`. */
  layouter(clientWidth: number): Fields | undefined;
  attribute(name: string): string | undefined;
  handles(event: string): boolean;
  /** Runs the template's `on-…` action, if it has one. */
  run(event: string, value: ActionValue): void;
  /** What the style draws: background, border, words and picture. With a `box`, it draws that, and no words. */
  paint(box?: Rect): readonly DrawOp[];
}

/** Reads an attribute as a flag: any text but `false` and `0` is on. A missing attribute gives undefined. */
export function flagOf(text: string | undefined): boolean | undefined {
  return text === undefined ? undefined : !/^(false|0)$/.test(text);
}

export const isFloating = ({ position }: Style) => position === "absolute" || position === "fixed";

export function numberOf(text: string | undefined): number | undefined {
  const value = Number.parseFloat(text ?? "");
  return Number.isFinite(value) ? value : undefined;
}
