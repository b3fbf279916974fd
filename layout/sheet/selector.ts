import { MAX_NESTING, nestingMessage, type PieceCounter } from "../limits.ts";
import type { Compilation } from "../problem.ts";
import type { Place } from "../source.ts";
import { plainText } from "../value/as-text.ts";
import { expectedMessage, tidy } from "../value/strings.ts";
import type { Combinator, Compound, Test } from "./compound.ts";
import { nthChild, PSEUDO_CLASSES, type PseudoClass } from "./pseudo-classes.ts";

/** What matching reads beyond names and attributes. It tells the styler which changes it may ignore. */
export interface SelectorUsage {
  /** `State` bits read anywhere. */
  states: number;
  /** Those read on an ancestor or a sibling. */
  contextStates: number;
  /** Whether an element's place among its siblings, or the siblings themselves, matter. */
  positions: boolean;
}

export interface Selector {
  readonly text: string;
  /** A plain sum, so eleven classes beat an id. */
  readonly specificity: number;
  /** The rightmost compound. */
  readonly subject: Compound;
  readonly usage: SelectorUsage;
  readonly unknownPseudoClasses: readonly string[];
}

/** A broken selector is kept as far as it was read, unless it has a character that no selector has. */
export function readSelector(text: string, at: Place, { complain, pieces }: Compilation): Selector | undefined {
  pieces.add();
  const reader = new SelectorReader(text, at, pieces);
  const selector = reader.read();
  if (reader.error !== undefined) complain(reader.error, at);
  else if (!selector) complain(`"${text}" selects nothing`, at);
  return selector;
}

export function unknownPseudoClassMessage(name: string): string {
  return `:${name}: there is no such pseudo-class here`;
}

const SPECIFICITY = { tag: 1, part: 10, id: 100 };
const NAME = /[\w-]+/y;
const COMBINATORS = /[ >+~]+/y;
const ATTRIBUTE_VALUE = /"[^"]*"|'[^']*'|[^\]]*/y;
/** An argument ends at the first closing bracket, as in ludic. */
const ARGUMENT = /\([^)]*\)?/y;

class SelectorReader {
  error: string | undefined;
  #at = 0;
  #specificity = 0;
  #usage: SelectorUsage = { states: 0, contextStates: 0, positions: false };
  #unknownPseudoClasses: string[] = [];
  readonly #text: string;
  readonly #place: Place;
  readonly #pieces: PieceCounter;
  readonly #depth: number;

  constructor(text: string, place: Place, pieces: PieceCounter, depth = 0) {
    this.#pieces = pieces;
    this.#text = text;
    this.#place = place;
    this.#depth = depth;
  }

  read(): Selector | undefined {
    let subject: Compound | undefined;
    for (let count = 0; this.error === undefined; count++) {
      const combinator = (this.#match(COMBINATORS)?.replaceAll(" ", "").at(-1) ?? " ") as Combinator;
      if (this.#at >= this.#text.length) break;
      if (subject) this.#pieces.add();
      if (count === MAX_NESTING) return this.#refuse(nestingMessage("a selector is"));
      if (!/[\w\-*#.[:]/.test(this.#text.charAt(this.#at)))
        return this.#refuse(expectedMessage("a name", this.#text, this.#at));
      this.#usage.contextStates = this.#usage.states;
      this.#usage.positions ||= combinator === "+" || combinator === "~";
      subject = Object.assign(this.#compound(), { left: subject, combinator });
    }
    const text = this.#text;
    const specificity = this.#specificity;
    const usage = this.#usage;
    const unknownPseudoClasses = this.#unknownPseudoClasses;
    return subject && { text, specificity, subject, usage, unknownPseudoClasses };
  }

  #compound(): Compound {
    const tag = this.#take("*") ? undefined : this.#match(NAME);
    const compound: Compound = { tag, id: undefined, classes: [], tests: [], left: undefined, combinator: " " };
    const attributeTests: Test[] = [];
    while (this.error === undefined) {
      const sign = this.#match(/[#.[:]/y);
      const name = sign && this.#name();
      if (!name) break;
      this.#pieces.add();
      if (sign === "#") compound.id = name;
      else if (sign === ":") compound.tests.push(this.#pseudoClass(name));
      else if (sign === "[") attributeTests.push(this.#attribute(name));
      else compound.classes.push(name);
      if (sign === "." || sign === "[") this.#specificity += SPECIFICITY.part;
    }
    this.#specificity += (tag ? SPECIFICITY.tag : 0) + (compound.id ? SPECIFICITY.id : 0);
    if (attributeTests.length > 0) compound.tests = attributeTests.concat(compound.tests);
    return compound;
  }

  #attribute(name: string): Test {
    const wanted = this.#take("=") ? this.#match(ATTRIBUTE_VALUE)?.replace(/^(["'])(.*)\1$/s, "$2") : undefined;
    if (!this.#take("]")) this.error = expectedMessage("']'", this.#text, this.#at);
    return ({ attributes }) => {
      const value = attributes.selectable(name);
      return value !== undefined && (wanted === undefined || plainText(value) === wanted);
    };
  }

  #pseudoClass(name: string): Test {
    const argument = tidy(this.#match(ARGUMENT)?.replace(/^\(|\)$/g, "") ?? "");
    if (name === "not") return this.#negation(argument);
    this.#specificity += SPECIFICITY.part;
    const known: PseudoClass | undefined = name === "nth-child" ? nthChild(argument) : PSEUDO_CLASSES.get(name);
    this.#usage.states |= known?.states ?? 0;
    this.#usage.positions ||= known?.positional ?? false;
    if (known) return known.test;
    this.#unknownPseudoClasses.push(name);
    const problem = { message: unknownPseudoClassMessage(name), at: this.#place };
    return (_, matcher) => {
      matcher.report(problem);
      return false;
    };
  }

  #negation(argument: string): Test {
    if (this.#depth >= MAX_NESTING) {
      this.#refuse(nestingMessage(":not() is"));
      return () => false;
    }
    const inner = new SelectorReader(argument, this.#place, this.#pieces, this.#depth + 1);
    inner.#usage = this.#usage;
    inner.#unknownPseudoClasses = this.#unknownPseudoClasses;
    const compound = inner.#compound();
    this.#specificity += inner.#specificity;
    this.error = inner.error;
    return (element, matcher) => !matcher.matchesCompound(compound, element);
  }

  #name(): string | undefined {
    const name = this.#match(NAME);
    if (!name) this.error = expectedMessage("a name", this.#text, this.#at);
    return name;
  }

  #refuse(message: string): undefined {
    this.error = message;
  }

  #take(sign: string): boolean {
    const found = this.#text[this.#at] === sign;
    if (found) this.#at++;
    return found;
  }

  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#text)?.[0];
    this.#at += found?.length ?? 0;
    return found;
  }
}
