import { hashOfName } from "../expression/reads.ts";
import { MAX_NESTING, nestingMessage } from "../limits.ts";
import type { Compilation } from "../problem.ts";
import type { Place } from "../source.ts";
import { plainText } from "../value/as-text.ts";
import { Cursor } from "../value/cursor.ts";
import { tidy } from "../value/strings.ts";
import type { Combinator, Compound, Test } from "./compound.ts";
import { nthChild, PSEUDO_CLASSES } from "./pseudo-classes.ts";

/** What matching reads beyond names and attributes. It tells the styler which changes it may ignore. */
export interface SelectorUsage {
  /** The `State` bits that are read on any element. */
  states: number;
  /** The `State` bits that are read on an ancestor or a sibling. */
  contextStates: number;
  /** Whether an element's place among its siblings, or the siblings themselves, matter. */
  positions: boolean;
}

/** What all the selectors of a library read. */
export interface LibraryUsage extends SelectorUsage {
  /** The hashes of the ids that are named. The ids themselves would pile up over a long run of edits. */
  readonly ids: Set<number>;
}

export interface Selector {
  readonly text: string;
  /** Specificity is a plain sum, so eleven classes beat an id. */
  readonly specificity: number;
  /** The rightmost compound. */
  readonly subject: Compound;
  readonly usage: SelectorUsage;
  /** The ids that it names, also inside `:not()`. */
  readonly ids: readonly string[];
  readonly unknownPseudoClasses: readonly string[];
}

const SPECIFICITY = { tag: 1, part: 10, id: 100 };
const NAME = /[\w-]+/y;
const COMBINATORS = /[ >+~]+/y;
const STARTS_COMPOUND = /(?=[\w\-*#.[:])/y;
const ATTRIBUTE_VALUE = /"[^"]*"|'[^']*'|[^\]]*/y;
/** An argument ends at the first closing bracket, as in ludic. */
const ARGUMENT = /\([^)]*\)?/y;

const ID_HASHES = 65_521;

export const hashOfId = (id: string): number => hashOfName(id, ID_HASHES);

export function unknownPseudoClassMessage(name: string): string {
  return `:${name}: there is no such pseudo-class here`;
}

/** A broken selector is kept as far as it was read, unless it has a character that no selector has. */
export function readSelector(text: string, at: Place, { complain, pieces }: Compilation): Selector | undefined {
  const usage: SelectorUsage = { states: 0, contextStates: 0, positions: false };
  const ids: string[] = [];
  const unknownPseudoClasses: string[] = [];
  let specificity = 0;
  const whole = new Cursor(text);
  pieces.add();
  const subject = readCompounds(whole);
  if (whole.error !== undefined || !subject) complain(whole.error ?? `"${text}" selects nothing`, at);
  return subject && { text, specificity, subject, usage, ids, unknownPseudoClasses };

  function readCompounds(cursor: Cursor): Compound | undefined {
    let left: Compound | undefined;
    for (let count = 0; ; count++) {
      const combinator = (cursor.match(COMBINATORS)?.replaceAll(" ", "").at(-1) ?? " ") as Combinator;
      if (cursor.ended) return left;
      if (left) pieces.add();
      if (count === MAX_NESTING) return cursor.fail(nestingMessage("a selector is"));
      if (cursor.match(STARTS_COMPOUND) === undefined) return cursor.expected("a name");
      usage.contextStates = usage.states;
      usage.positions ||= combinator === "+" || combinator === "~";
      left = Object.assign(readCompound(cursor, 0), { left, combinator });
    }
  }

  function readCompound(cursor: Cursor, depth: number): Compound {
    const tag = cursor.take("*") ? undefined : cursor.match(NAME);
    const classes: string[] = [];
    const attributeTests: Test[] = [];
    const pseudoClasses: Test[] = [];
    let id: string | undefined;
    for (;;) {
      const sign = cursor.match(/[#.[:]/y);
      const name = sign && (cursor.match(NAME) ?? cursor.expected("a name"));
      if (!name) break;
      pieces.add();
      if (sign === "#") id = name;
      else if (sign === ":") pseudoClasses.push(readPseudoClass(name, cursor, depth));
      else if (sign === "[") attributeTests.push(readAttributeTest(name, cursor));
      else classes.push(name);
    }
    if (id) ids.push(id);
    specificity += (classes.length + attributeTests.length) * SPECIFICITY.part;
    specificity += (tag ? SPECIFICITY.tag : 0) + (id ? SPECIFICITY.id : 0);
    return { tag, id, classes, tests: attributeTests.concat(pseudoClasses), left: undefined, combinator: " " };
  }

  function readPseudoClass(name: string, cursor: Cursor, depth: number): Test {
    const argument = tidy(cursor.match(ARGUMENT)?.replace(/^\(|\)$/g, "") ?? "");
    if (name === "not") {
      const inner = new Cursor(argument);
      const compound = depth < MAX_NESTING ? readCompound(inner, depth + 1) : inner.fail(nestingMessage(":not() is"));
      if (inner.error !== undefined) cursor.fail(inner.error);
      return (element, matcher) => compound !== undefined && !matcher.matchesCompound(compound, element);
    }
    specificity += SPECIFICITY.part;
    const known = name === "nth-child" ? nthChild(argument) : PSEUDO_CLASSES.get(name);
    usage.states |= known?.states ?? 0;
    usage.positions ||= known?.positional ?? false;
    if (known) return known.test;
    unknownPseudoClasses.push(name);
    return (_, matcher) => {
      matcher.report({ message: unknownPseudoClassMessage(name), at });
      return false;
    };
  }
}

function readAttributeTest(name: string, cursor: Cursor): Test {
  const wanted = cursor.take("=") ? cursor.match(ATTRIBUTE_VALUE)?.replace(/^(["'])(.*)\1$/s, "$2") : undefined;
  cursor.require("]");
  return ({ attributes }) => {
    const value = attributes.selectable(name);
    return value !== undefined && (wanted === undefined || plainText(value) === wanted);
  };
}
