import type { Budget } from "../limits.ts";
import type { TemplateProblem } from "../problem.ts";
import { f32 } from "../value/numbers.ts";
import { isCustomProperty, type StyleValue, textOf, type WrittenName } from "./declarations.ts";
import { type PropertyTable, unknownPropertyMessage } from "./properties/table.ts";
import type { Inherited, Style, Viewport } from "./style.ts";
import { ValueReader } from "./value-reader.ts";
import { replaceVariables } from "./variables.ts";

/** A property being given a value. */
export type Assignment = readonly [WrittenName, StyleValue];

export interface WritingContext {
  readonly properties: PropertyTable;
  readonly budget: Budget;
  readonly viewport: Viewport;
  readonly parent: Inherited;
  /** The screen has no parent, so an `em` font size on it refers to its own size. */
  readonly isScreen: boolean;
  readonly warn?: (problem: TemplateProblem) => void;
}

const STEPS_PER_ASSIGNMENT = 10;
/** A value's characters cost this much, since two of them can make a gradient's stop or a mistake to report. */
const STEPS_PER_CHARACTER = 8;

/** Applies declarations to one style, each seeing the font size, zoom and variables that those before it left. */
export class StyleWriter {
  readonly problems: TemplateProblem[] = [];
  readonly #style: Style;
  readonly #context: WritingContext;

  constructor(style: Style, context: WritingContext) {
    this.#style = style;
    this.#context = context;
  }

  /**
   * A first run applies only what lengths depend on, so that `em` and `var()` can see a later declaration. It is
   * repeated under a zoom, which changes the font size.
   */
  cascade(declared: readonly Assignment[], attributes: readonly Assignment[]): void {
    const isEarly = ([{ name }]: Assignment): boolean => this.#context.properties.get(name)?.early !== undefined;
    const early = [
      ...declared.filter((assignment) => isEarly(assignment) || isCustomProperty(assignment[0].name)),
      ...attributes.filter(isEarly),
    ];
    this.applyAll(early);
    if (this.#style.zoom !== 1) this.applyAll(early);
    this.applyAll(declared);
    this.applyAll(attributes);
  }

  applyAll(assignments: readonly Assignment[]): void {
    for (const [name, value] of assignments) this.#apply(name, value);
  }

  /** Works out what follows from the declarations, and gives what the element's children inherit. */
  finish(): Inherited {
    const style = this.#style;
    const { padding, border, own, ownVariables } = style;
    const { parent } = this.#context;
    style.edgeX = f32(f32(f32(padding.left + padding.right) + border.left) + border.right);
    style.edgeY = f32(f32(f32(padding.top + padding.bottom) + border.top) + border.bottom);
    return {
      color: own.color ?? parent.color,
      fontSize: this.#fontSize,
      lineHeight: own.lineHeight ?? parent.lineHeight,
      textShadow: own.textShadow ?? parent.textShadow,
      leastFontSize: own.leastFontSize ?? parent.leastFontSize,
      textTransform: own.textTransform ?? parent.textTransform,
      letterSpacing: own.letterSpacing ?? parent.letterSpacing,
      zoom: f32(parent.zoom * style.zoom),
      variables: ownVariables ? { own: ownVariables, outer: parent.variables } : parent.variables,
    };
  }

  get #fontSize(): number {
    return this.#style.own.fontSize ?? f32(this.#context.parent.fontSize * this.#style.zoom);
  }

  #apply({ name, at }: WrittenName, written: StyleValue): void {
    const style = this.#style;
    const { properties, budget, viewport, parent, isScreen, warn } = this.#context;
    budget.spend(STEPS_PER_ASSIGNMENT + (typeof written === "string" ? written.length : 0));
    if (isCustomProperty(name)) {
      style.ownVariables = (style.ownVariables ?? new Map<string, string>()).set(name, textOf(written));
      return;
    }
    const complain = (message: string): void => {
      budget.spend(message.length);
      this.problems.push({ message, at });
    };
    const property = properties.get(name);
    if (!property) {
      this.problems.push({ message: unknownPropertyMessage(name), at, unknownProperty: name });
      return;
    }
    const hasVariables = typeof written === "string" && written.includes("var(");
    const value = hasVariables
      ? replaceVariables(written, { own: style.ownVariables, outer: parent.variables }, complain)
      : written;
    if (typeof value === "string") budget.spend(value.length * STEPS_PER_CHARACTER);
    const reader = new ValueReader({
      viewport,
      zoom:
        property.early === "zoom" || (property.outer && !style.zoomsOwnBox)
          ? parent.zoom
          : f32(parent.zoom * style.zoom),
      fontSize: property.early === "font-size" && !isScreen ? parent.fontSize : this.#fontSize,
      property: property.names.at(-1) ?? name,
      at,
      complain,
      warn: warn && ((message) => warn({ message: `${name}: ${message}`, at })),
    });
    property.apply(style, value, reader);
  }
}
