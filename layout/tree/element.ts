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

/** What an element measured with one available width. It is never changed, so placing can tell what is new. */
export interface Measurement {
  readonly element: Element;
  /** The range of available widths that are known to give this result. Only the measurer widens it. */
  leastAvailable: number;
  mostAvailable: number;
  /** Its border box. */
  readonly width: number;
  readonly height: number;
  /** The same with its margins. */
  readonly outerWidth: number;
  readonly outerHeight: number;
  /** Its content with padding and border: what a scroll box scrolls over. */
  readonly naturalHeight: number;
  /** How far a column may squeeze it. */
  readonly leastHeight: number;
  /** How the content met its room. If two widths give the same answer, so does every width between them. */
  readonly fit: string;
  /** Of a text. Wrapped lines are drawn as they are; a single line may still be shrunk or cut. */
  readonly lines: readonly TextLine[] | undefined;
  readonly wrapped: boolean;
  /** Of a container: its children in flow, and the others. */
  readonly flow: readonly Measurement[];
  readonly floating: readonly Measurement[];
}

const NO_ELEMENTS: readonly Element[] = [];

/**
 * One node of a screen. It is the same object from frame to frame while its key stays in the tree and no class is
 * loaded. Each stage writes its own fields; engines only read them.
 */
export class Element {
  // Building.
  parent: Element | undefined = undefined;
  /** Its place in its parent's `built`. */
  index = 0;
  /** Its children as built, hidden ones included. A new array whenever they change. */
  built = NO_ELEMENTS;
  /** The children that its template wrote, if its engine left them out of the tree. */
  dropped = NO_ELEMENTS;
  /** Whether its engine would now extend it, or something inside it, differently. */
  invalidated = false;
  attributes: Attributes = NO_ATTRIBUTES;
  /** Those of its attributes, with what a component's tag adds. */
  id = "";
  classes = NO_ATTRIBUTES.classes;
  /** The words it was written with, filled in and translated. A box shows them through a child with no tag. */
  words = "";
  /** What it shows itself; always empty for a box. */
  text = "";
  translates = true;
  sheet: Sheet = EMPTY_SHEET;
  /** From the inside out. */
  componentTags: readonly ComponentTag[] | undefined = undefined;
  preset: Preset | undefined = undefined;

  // Styling.
  /** Whether the next styling pass must look at it or at something inside it. */
  pending = true;
  style: Style = UNSTYLED;
  kind: Kind;
  /** Its own flags; neither is inherited. */
  enabled = true;
  hidden = false;
  /** Its children as laid out: sorted by `order`, and without the hidden ones unless the screen keeps those. */
  children = NO_ELEMENTS;
  readonly styleMemo = new StyleMemo();

  // Measuring. A row may measure a child twice, so two results are kept.
  measurement: Measurement | undefined = undefined;
  secondMeasurement: Measurement | undefined = undefined;

  // Placing.
  /** The measurement it was placed with; none for the children of a leaf, which are never laid out. */
  measured: Measurement | undefined = undefined;
  /** False once it, or something inside it, has been moved from where it was placed. */
  inPlace = false;
  /** Grows whenever it, or something inside it, is placed or moved. */
  placings = 0;
  /** Its border box, in screen pixels. */
  x = 0;
  y = 0;
  w = 0;
  h = 0;

  constructor(
    readonly key: string,
    /** Empty for a run of words. */
    readonly tag: string,
    readonly spec: TagSpec,
    /** Undefined for the screen, a box's words and what an engine generated. */
    readonly template: Template | undefined,
    public scope: Scope,
  ) {
    this.kind = spec.kind;
  }

  /** Whether it has an `on-…` action for the event. */
  handles(event: string): boolean {
    return this.template?.handlers?.has(event) ?? false;
  }

  /** The right and bottom edges are outside. */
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

/** The first element in tree order that passes, `root` included. */
export function findElement(root: Element, passes: (element: Element) => boolean): Element | undefined {
  if (passes(root)) return root;
  for (const child of root.children) {
    const found = findElement(child, passes);
    if (found) return found;
  }
  return undefined;
}
