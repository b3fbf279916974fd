import type { Scope } from "../expression/scope.ts";
import type { Budget } from "../limits.ts";
import type { Report } from "../problem.ts";
import type { Compound, TestContext } from "../sheet/compound.ts";
import type { StyleRule } from "../sheet/lss.ts";
import type { States } from "../sheet/pseudo-classes.ts";
import type { RankedRule, Sheet } from "../sheet/sheet.ts";
import type { Viewport } from "../style/style.ts";
import type { Element } from "../tree/element.ts";

export interface Match {
  readonly rule: StyleRule;
  /** Where the rule's holes are evaluated. */
  readonly scope: Scope;
}

export interface MatchContext {
  readonly defaultSheet: Sheet;
  readonly viewport: Viewport;
  readonly states: States;
  /** The cascade sees children as they were built; inspection sees what is left of them. */
  readonly children: "built" | "children";
  readonly report: Report;
  readonly budget: Budget;
}

/** `never` means that no ancestor of this element can match either, which ends the search through them. */
type Outcome = "yes" | "no" | "never";

/** How far one parent's children have been searched for the left side of a `~`. */
interface SiblingSearch {
  searched: number;
  found: boolean;
}

const STEPS_PER_MATCH = 10;

const bySpecificity = (a: Match, b: Match): number => a.rule.selector.specificity - b.rule.selector.specificity;

/** Matches selectors against one unchanging tree. */
export class Matcher implements TestContext {
  readonly report: Report;
  readonly #siblingSearches = new Map<Compound, Map<Element, SiblingSearch>>();
  readonly #context: MatchContext;

  constructor(context: MatchContext) {
    this.#context = context;
    this.report = context.report;
  }

  /** The rules that match, in the order the cascade applies them. Words directly inside a box match none. */
  rulesFor(element: Element): Match[] {
    if (element.tag === "") return [];
    const { scope, sheet, componentTags } = element;
    const own = this.#matchesIn(sheet, element, scope);
    if (componentTags) {
      const seen = new Set([sheet]);
      for (const user of componentTags) {
        if (!seen.has(user.sheet))
          for (const match of this.#matchesIn(user.sheet, element, user.scope)) own.push(match);
        seen.add(user.sheet);
      }
    }
    const defaults = this.#matchesIn(this.#context.defaultSheet, element, scope).sort(bySpecificity);
    return defaults.length === 0 ? own.sort(bySpecificity) : defaults.concat(own.sort(bySpecificity));
  }

  isIn(element: Element, state: number): boolean {
    return ((this.#context.states.get(element.key) ?? 0) & state) !== 0;
  }

  childrenOf(element: Element): readonly Element[] {
    return element[this.#context.children];
  }

  matchesCompound({ tag, id, classes, tests }: Compound, element: Element): boolean {
    const searched = element.classes.length + element.attributes.names.length;
    this.#context.budget.spend(1 + (classes.length + tests.length) * (1 + (searched >> 2)));
    if (element.tag === "" || (tag !== undefined && tag !== element.tag)) return false;
    if (id !== undefined && id !== element.id) return false;
    for (const name of classes) if (!element.classes.includes(name)) return false;
    for (const test of tests) if (!test(element, this)) return false;
    return true;
  }

  #matchesIn(sheet: Sheet, element: Element, scope: Scope): Match[] {
    const found: RankedRule[] = [];
    for (const candidates of sheet.candidatesFor(element, this.#context.budget)) {
      this.#context.budget.spend(candidates.length);
      for (const candidate of candidates) {
        const { media, selector } = candidate.rule;
        if (media && !media(this.#context.viewport)) continue;
        if (this.#match(selector.subject, element) === "yes") found.push(candidate);
      }
    }
    this.#context.budget.spend(found.length * STEPS_PER_MATCH);
    return found.sort((a, b) => a.rank - b.rank).map(({ rule }) => ({ rule, scope }));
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

  /** Each sibling is tried once for a compound, or a long list would take quadratic time. */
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
