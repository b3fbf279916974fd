import type { Element } from "../../layout/index.ts";

/** The elements of a frame that interaction looks at whatever the input is, each list in tree order. */
export interface Survey {
  readonly scrollBoxes: Element[];
  readonly popovers: Element[];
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
  const survey: Survey = { scrollBoxes: [], popovers: [], selects: [], focusable: [], modal: undefined };
  const visit = (element: Element, inPopover: boolean): void => {
    const popover = isPopover(element);
    if (popover) survey.popovers.push(element);
    if (popover && !inPopover) survey.modal = element;
    if (element.kind === "scroll") survey.scrollBoxes.push(element);
    if (element.tag === "select") survey.selects.push(element);
    if (isFocusable(element)) survey.focusable.push(element);
    for (const child of element.children) visit(child, inPopover || popover);
  };
  visit(root, false);
  return survey;
}

export function isInside(element: Element, outer: Element): boolean {
  for (let holder: Element | undefined = element; holder; holder = holder.parent) if (holder === outer) return true;
  return false;
}
