import type { Element } from "../../layout/index.ts";

/** The elements of a frame that interaction looks at whatever the input is, each list in tree order. */
export interface Survey {
  readonly scrollBoxes: Element[];
  readonly popovers: Element[];
  /** For each popover, its closest earlier sibling that is not one. */
  readonly plainSiblings: Map<Element, Element | undefined>;
  readonly selects: Element[];
  readonly focusable: Element[];
  /** The last popover that is not inside another. */
  modal: Element | undefined;
}

/** Whatever the attribute's value. */
export function isPopover({ attributes }: Element): boolean {
  return attributes.get("popover") !== undefined;
}

/** `tabindex="-1"` takes a button out, but not a field. Its number never reorders anything. */
export function isFocusable({ tag, kind, attributes }: Element): boolean {
  const tabindex = attributes.last("tabindex");
  if (kind !== "native" && (tag === "input" || tag === "select")) return true;
  return tabindex === undefined ? tag === "button" && kind !== "native" : tabindex !== -1 && tabindex !== "-1";
}

export function surveyOf(root: Element): Survey {
  const survey: Survey = {
    scrollBoxes: [],
    popovers: [],
    plainSiblings: new Map(),
    selects: [],
    focusable: [],
    modal: undefined,
  };
  /** Gives whether the element is a popover. */
  const visit = (element: Element, inPopover: boolean, plainSibling?: Element): boolean => {
    const popover = isPopover(element);
    if (popover) survey.popovers.push(element);
    if (popover) survey.plainSiblings.set(element, plainSibling);
    if (popover && !inPopover) survey.modal = element;
    if (element.kind === "scroll") survey.scrollBoxes.push(element);
    if (element.tag === "select") survey.selects.push(element);
    if (isFocusable(element)) survey.focusable.push(element);
    let plain: Element | undefined;
    for (const child of element.children) if (!visit(child, inPopover || popover, plain)) plain = child;
    return popover;
  };
  visit(root, false);
  return survey;
}

export function isInside(element: Element, outer: Element): boolean {
  for (let holder: Element | undefined = element; holder; holder = holder.parent) if (holder === outer) return true;
  return false;
}
