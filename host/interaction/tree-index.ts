import { type Element, findElement, walk } from "../../layout/index.ts";
import { controlOf, tagOf } from "../controls/control.ts";
import { HitIndex } from "./hit-index.ts";
import type { TreeIndex } from "./input-pass.ts";

/** A table costs about as much as this many searches. */
const SEARCHES_BEFORE_TABLE = 8;

/** The attribute makes a popover whatever its value is. */
export function isPopover({ attributes }: Element): boolean {
  return attributes.get("popover") !== undefined;
}

/** A `tabindex` of -1 takes an element out of the focus list, and any other puts it in. It never reorders the list. */
export function isFocusable(element: Element): boolean {
  const { focusable } = tagOf(element);
  const tabindex = element.attributes.last("tabindex");
  if (focusable === "always" || tabindex === undefined) return focusable !== undefined;
  return tabindex !== -1 && tabindex !== "-1";
}

export function indexTree(root: Element): TreeIndex {
  const [scrollBoxes, popovers, selfChecking, focusable]: [Element[], Element[], Element[], Element[]] = [
    [],
    [],
    [],
    [],
  ];
  const plainSiblings = new Map<Element, Element | undefined>();
  let modal: Element | undefined;
  /** Gives whether the element is a popover. */
  const visit = (element: Element, inPopover: boolean, plainSibling?: Element): boolean => {
    const { children, kind } = element;
    const popover = isPopover(element);
    if (popover) popovers.push(element);
    if (popover) plainSiblings.set(element, plainSibling);
    if (popover && !inPopover) modal = element;
    if (kind === "scroll") scrollBoxes.push(element);
    if (controlOf(element).check) selfChecking.push(element);
    if (isFocusable(element)) focusable.push(element);
    let plain: Element | undefined;
    for (let index = 0; index < children.length; index++)
      if (!visit(children[index] as Element, inPopover || popover, plain)) plain = children[index];
    return popover;
  };
  visit(root, false);
  const hits = new HitIndex();
  return {
    scrollBoxes,
    popovers,
    plainSiblings,
    selfChecking,
    focusable,
    modal,
    scope: modal ?? root,
    childrenNear: (parent, point) => hits.childrenNear(parent, point),
    withKey: finder(root, false),
    withIdOrKey: finder(root, true),
  };
}

/** Finds the first element with a key, or with an id too. It searches at first, and makes a table if it is asked often. */
function finder(root: Element, byId: boolean): (name: string | undefined) => Element | undefined {
  const table = new Map<string, Element>();
  let searches = 0;
  return (name) => {
    if (name === undefined) return undefined;
    if (++searches <= SEARCHES_BEFORE_TABLE)
      return findElement(root, ({ id, key }) => key === name || (byId && id === name));
    if (table.size === 0)
      walk(root, (element) => {
        for (const each of byId ? [element.key, element.id] : [element.key])
          if (!table.has(each)) table.set(each, element);
      });
    return table.get(name);
  };
}

export function isInside(element: Element, outer: Element): boolean {
  for (let holder: Element | undefined = element; holder; holder = holder.parent) if (holder === outer) return true;
  return false;
}
