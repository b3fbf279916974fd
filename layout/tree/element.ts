import type { Scope } from "../expression/scope.ts";
import { EMPTY_SHEET, type Sheet } from "../sheet/sheet.ts";
import type { DeclarationBlock } from "../style/declarations.ts";
import { type Preset, type Style, UNSTYLED } from "../style/style.ts";
import { type Attributes, NO_ATTRIBUTES } from "../template/attributes.ts";
import type { Template } from "../template/template.ts";
import type { TextLine } from "../text/ruler.ts";
import type { Kind, TagSpec } from "../vocabulary.ts";
import { StyleMemo } from "./style-memo.ts";

/** What a component's tag gives the first element that the component produces. */
export interface ComponentTag {
  readonly sheet: Sheet;
  readonly style: DeclarationBlock | undefined;
  readonly scope: Scope;
}

/** An element's size for some available width. The size never changes, so the placer can tell what is new. */
export interface Measurement {
  readonly element: Element;
  /** The style that the element had when it was measured. */
  readonly style: Style;
  /** The range of available widths that are known to give this result. Only the measurer widens it. */
  leastAvailable: number;
  mostAvailable: number;
  /** The size of the border box. */
  readonly width: number;
  readonly height: number;
  /** The size with the margins. */
  readonly outerWidth: number;
  readonly outerHeight: number;
  /** The height of the content with padding and border, which is what a scroll box scrolls over. */
  readonly naturalHeight: number;
  /** The least height that a column may squeeze the element to. */
  readonly leastHeight: number;
  /** Which choices measuring made. If two widths lead to the same choices, so does every width between them. */
  readonly fit: string;
  /** The lines of a text. Wrapped lines are drawn as they are, while a single line may still be shrunk or cut. */
  readonly lines: readonly TextLine[] | undefined;
  readonly wrapped: boolean;
  /** A container's children that are in flow, and those that are not. */
  readonly flow: readonly Measurement[];
  readonly floating: readonly Measurement[];
}

const NO_ELEMENTS: readonly Element[] = [];

/**
 * One node of a screen. It is the same object from frame to frame while its key stays in the tree and no class is
 * loaded. Each stage writes its own fields; engines only read them.
 */
export class Element {
  // The builder writes these fields.
  parent: Element | undefined = undefined;
  /** The element's position in its parent's `built`. */
  index = 0;
  /** The children as they were built, hidden ones included. The array is replaced whenever they change. */
  built = NO_ELEMENTS;
  /** The children that the template wrote, if the engine left them out of the tree. */
  dropped = NO_ELEMENTS;
  /** Whether the engine would now extend this element, or one inside it, differently. */
  invalidated = false;
  attributes: Attributes = NO_ATTRIBUTES;
  /** The id and the classes come from the attributes, and from the tags of components whose root this is. */
  id = "";
  classes = NO_ATTRIBUTES.classes;
  /** The element's written words, filled in and translated. A box shows them through a child that has no tag. */
  words = "";
  /** The text that the element itself shows. A box has none. */
  text = "";
  translates = true;
  sheet: Sheet = EMPTY_SHEET;
  /** The tags of the components whose first element this is, innermost first. */
  componentTags: readonly ComponentTag[] | undefined = undefined;
  preset: Preset | undefined = undefined;

  // The styler writes these fields.
  /** Whether the next styling pass must look at it or at something inside it. */
  pending = true;
  style: Style = UNSTYLED;
  kind: Kind;
  /** The element's own flags. Neither is inherited. */
  enabled = true;
  hidden = false;
  /** The children that are laid out, sorted by `order`. Hidden ones are left out unless the screen keeps them. */
  children = NO_ELEMENTS;
  readonly styleMemo = new StyleMemo();

  // The measurer writes these fields. A row may measure a child twice, so two results are kept.
  measurement: Measurement | undefined = undefined;
  secondMeasurement: Measurement | undefined = undefined;

  // The placer writes these fields.
  /** The measurement it was placed with; none for the children of a leaf, which are never laid out. */
  measured: Measurement | undefined = undefined;
  /** This turns false when the element, or one inside it, is moved from where it was placed. */
  inPlace = false;
  /** This grows whenever the element, or one inside it, is placed or moved. */
  placings = 0;
  /** The border box, in screen pixels. */
  x = 0;
  y = 0;
  w = 0;
  h = 0;

  /** What a draw list has made of the element. Only that list reads it. */
  drawMemo: object | undefined = undefined;

  constructor(
    readonly key: string,
    /** The tag is empty for a run of words. */
    readonly tag: string,
    readonly spec: TagSpec,
    /** The screen, a run of words and a generated part have no template. */
    readonly template: Template | undefined,
    public scope: Scope,
  ) {
    this.kind = spec.kind;
  }

  /** Whether the element has an `on-…` action for the event. */
  handles(event: string): boolean {
    return this.template?.handlers?.has(event) ?? false;
  }

  /** Whether a point is in the border box. The right and bottom edges are outside it. */
  contains(x: number, y: number): boolean {
    return x >= this.x && y >= this.y && x < Math.fround(this.x + this.w) && y < Math.fround(this.y + this.h);
  }

  forgetMeasurements(): void {
    this.measurement = undefined;
    this.secondMeasurement = undefined;
  }
}

/** Visits an element and all it holds, parents first. */
export function walk(element: Element, visit: (element: Element, depth: number) => void, depth = 0): void {
  visit(element, depth);
  for (const child of element.children) walk(child, visit, depth + 1);
}

/** Finds the first element in tree order that passes, which may be `root` itself. */
export function findElement(root: Element, passes: (element: Element) => boolean): Element | undefined {
  if (passes(root)) return root;
  for (const child of root.children) {
    const found = findElement(child, passes);
    if (found) return found;
  }
  return undefined;
}
