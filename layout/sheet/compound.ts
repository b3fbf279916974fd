import type { Report } from "../problem.ts";
import type { Value } from "../value/value.ts";

/** What a selector can see of an element. */
export interface Selectable {
  readonly key: string;
  readonly tag: string;
  readonly id: string;
  readonly classes: readonly string[];
  readonly attributes: { selectable(name: string): Value | undefined; flag(name: string): boolean };
  readonly text: string;
  readonly enabled: boolean;
  readonly parent: Selectable | undefined;
  /** The element's position among its siblings, from 0. */
  readonly index: number;
}

/** What a test may ask of the matcher that runs it. */
export interface TestContext {
  readonly report: Report;
  isIn(element: Selectable, state: number): boolean;
  childrenOf(element: Selectable): readonly Selectable[];
  matchesCompound(compound: Compound, element: Selectable): boolean;
}

/** An attribute selector or a pseudo-class, compiled. */
export type Test = (element: Selectable, matcher: TestContext) => boolean;

export type Combinator = " " | ">" | "+" | "~";

/** The part of a selector that describes one element, such as `p.note:hover`. */
export interface Compound {
  readonly tag: string | undefined;
  readonly id: string | undefined;
  readonly classes: readonly string[];
  /** The attribute tests come first, and then the pseudo-classes in written order. */
  readonly tests: readonly Test[];
  /** The compound to the left of this one. `combinator` says how the two are related. */
  readonly left: Compound | undefined;
  readonly combinator: Combinator;
}
