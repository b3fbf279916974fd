import { hashOfId, type LibraryUsage } from "../sheet/selector.ts";
import type { Inherited } from "../style/style.ts";
import type { Element } from "../tree/element.ts";
import { areSameClasses } from "./style-changes.ts";

/** Comparing with more elements than this would cost as much as matching. */
const MOST_COMPARED = 8;

/**
 * Twins are elements that no selector can tell apart, whose parents are the same element or twins too. The rows of a
 * list are twins, and so are their cells. Only the first of them is matched, and the others take its style.
 */
export class Twins {
  /** The first of each set of twins among the children. */
  readonly #children: Twins[] = [];

  constructor(readonly first: Element) {}

  /** Finds the twins of one of these elements' children, among those styled so far. The child may be their first. */
  ofChild(child: Element, parent: Inherited, usage: LibraryUsage): Twins {
    const children = this.#children;
    for (let index = 0; index < children.length; index++) {
      const twins = children[index] as Twins;
      if (twins.first.styleMemo.parent === parent && areAlike(child, twins.first, usage)) return twins;
    }
    const twins = new Twins(child);
    if (!usage.positions) children[Math.min(children.length, MOST_COMPARED - 1)] = twins;
    return twins;
  }
}

function areAlike(element: Element, styled: Element, { ids }: LibraryUsage): boolean {
  return (
    element.tag === styled.tag &&
    element.spec === styled.spec &&
    element.attributes.isLike(styled.attributes) &&
    element.template?.style === styled.template?.style &&
    areSameClasses(element.classes, styled.classes) &&
    (element.id === styled.id || !(ids.has(hashOfId(element.id)) || ids.has(hashOfId(styled.id)))) &&
    element.sheet === styled.sheet &&
    element.preset === styled.preset &&
    (element.componentTags === styled.componentTags || haveSameTags(element, styled)) &&
    !styled.styleMemo.computed &&
    element.styleMemo.state === styled.styleMemo.state &&
    (element.text === "" && element.built.length === 0) === (styled.text === "" && styled.built.length === 0)
  );
}

function haveSameTags({ componentTags: tags = [] }: Element, { componentTags: others = [] }: Element): boolean {
  return (
    tags.length === others.length &&
    tags.every(({ sheet, style }, index) => sheet === others[index]?.sheet && style === others[index].style)
  );
}
