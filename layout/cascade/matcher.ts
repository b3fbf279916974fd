import type { Scope } from "../expression/scope.ts";
import type { Report } from "../problem.ts";
import type { Compound, TestContext } from "../sheet/compound.ts";
import type { StyleRule } from "../sheet/lss.ts";
import type { States } from "../sheet/pseudo-classes.ts";
import type { RankedRule, Sheet } from "../sheet/sheet.ts";
import type { Element } from "../tree/element.ts";
import type { StyleContext } from "./context.ts";

export interface Match {
  readonly rule: StyleRule;
  /** The scope in which the rule's holes are evaluated. */
  readonly scope: Scope;
}

/** `never` means that no ancestor of this element can match either, which ends the search through them. */
type Outcome = "yes" | "no" | "never";

/** How far one parent's children have been searched for the left side of a `~`. */
interface SiblingSearch {
  searched: number;
  found: boolean;
}

const STEPS_PER_MATCH = 10;
/** An element with more classes than this gets a set of them. */
const MOST_CLASSES_SEARCHED = 16;

const bySpecificity = (a: Match, b: Match): number => a.rule.selector.specificity - b.rule.selector.specificity;

/** Matches selectors against one unchanging tree. */
export class Matcher implements TestContext {
  readonly report: Report;
  readonly #classSets = new Map<readonly string[], Set<string>>();
  readonly #siblingSearches = new Map<Compound, Map<Element, SiblingSearch>>();
  readonly #context: StyleContext;
  readonly #states: States;
  readonly #children: "built" | "children";

  /** The cascade sees an element's children as they were `built`, and inspection sees the `children` that are left. */
  constructor(context: StyleContext, states: States, children: "built" | "children") {
    this.#context = context;
    this.#states = states;
    this.#children = children;
    this.report = context.report;
  }

  /** Gives the rules that match, in the order the cascade applies them. Words directly inside a box match none. */
  rulesFor(element: Element): Match[] {
    if (element.tag === "") return [];
    const { scope, sheet, componentTags } = element;
    const own = this.#addMatches([], sheet, element, scope);
    if (componentTags) {
      const seen = new Set([sheet]);
      for (const tag of componentTags) {
        if (!seen.has(tag.sheet)) this.#addMatches(own, tag.sheet, element, tag.scope);
        seen.add(tag.sheet);
      }
    }
    const defaults = this.#addMatches([], this.#context.library.defaultSheet, element, scope).sort(bySpecificity);
    return defaults.length === 0 ? own.sort(bySpecificity) : defaults.concat(own.sort(bySpecificity));
  }

  isIn(element: Element, state: number): boolean {
    return ((this.#states.get(element.key) ?? 0) & state) !== 0;
  }

  childrenOf(element: Element): readonly Element[] {
    return element[this.#children];
  }

  matchesCompound({ tag, id, classes, tests }: Compound, element: Element): boolean {
    this.#context.budget.spend(1 + classes.length + tests.length * (1 + (element.attributes.names.length >> 2)));
    if (element.tag === "" || (tag !== undefined && tag !== element.tag)) return false;
    if (id !== undefined && id !== element.id) return false;
    for (const name of classes) if (!this.#hasClass(element, name)) return false;
    for (const test of tests) if (!test(element, this)) return false;
    return true;
  }

  #addMatches(matches: Match[], sheet: Sheet, element: Element, scope: Scope): Match[] {
    const { budget, viewport } = this.#context;
    for (const file of sheet) {
      const found: RankedRule[] = [];
      for (const candidates of file.candidatesFor(element, budget)) {
        budget.spend(candidates.length);
        for (const candidate of candidates) {
          const { media, selector } = candidate.rule;
          if ((!media || media(viewport)) && this.#match(selector.subject, element) === "yes") found.push(candidate);
        }
      }
      budget.spend(found.length * STEPS_PER_MATCH);
      for (const { rule } of found.sort((a, b) => a.rank - b.rank)) matches.push({ rule, scope });
    }
    return matches;
  }

  #hasClass({ classes }: Element, name: string): boolean {
    if (classes.length <= MOST_CLASSES_SEARCHED) return classes.includes(name);
    const set = this.#classSets.get(classes) ?? new Set(classes);
    this.#classSets.set(classes, set);
    return set.has(name);
  }

  #match(compound: Compound, element: Element): Outcome {
    if (!this.matchesCompound(compound, element)) return "no";
    const { left, combinator } = compound;
    const { parent, index } = element;
    if (!left) return "yes";
    if (!parent) return "never";
    if (combinator === ">") return this.#match(left, parent);
    if (combinator === "~") return this.#matchesEarlierSibling(left, parent, index) ? "yes" : "no";
    if (combinator === "+") {
      const previous = this.childrenOf(parent)[index - 1];
      return previous ? this.#match(left, previous) : "no";
    }
    for (let ancestor: Element | undefined = parent; ancestor; ancestor = ancestor.parent) {
      const outcome = this.#match(left, ancestor);
      if (outcome !== "no") return outcome;
    }
    return "never";
  }

  /** Tries each sibling only once for a compound, since a long list would otherwise take quadratic time. */
  #matchesEarlierSibling(compound: Compound, parent: Element, before: number): boolean {
    const searches = this.#siblingSearches.get(compound) ?? new Map<Element, SiblingSearch>();
    const search = searches.get(parent) ?? { searched: 0, found: false };
    this.#siblingSearches.set(compound, searches.set(parent, search));
    const siblings = this.childrenOf(parent);
    while (!search.found && search.searched < Math.min(before, siblings.length)) {
      search.found = this.#match(compound, siblings[search.searched++] as Element) === "yes";
    }
    return search.found && search.searched <= before;
  }
}
