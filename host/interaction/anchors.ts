import { Budget, type Element, f32, move, plainText, type Rect, walk } from "../../layout/index.ts";
import type { InputPass } from "./input-pass.ts";
import { isInside } from "./tree-index.ts";

/** Each level of a deep tree gets its own index of ids, so the budget has to bound their memory as well. */
const STEPS_PER_ID = 30;

/** A box on one axis. */
interface Span {
  readonly start: number;
  readonly length: number;
}

const horizontal = ({ x, w }: Rect): Span => ({ start: x, length: w });
const vertical = ({ y, h }: Rect): Span => ({ start: y, length: h });
const endOf = ({ start, length }: Span): number => f32(start + length);

/** Moves each popover that has an `anchor` beside its element, keeping its size. */
export function placeAnchored(pass: InputPass): void {
  const namedBy = idFinder(pass);
  const { popovers, plainSiblings } = pass.tree;
  for (const popover of popovers) {
    const stated = popover.attributes.get("anchor") ?? null;
    if (stated === null) continue;
    const anchor = ["", "true"].includes(plainText(stated)) ? plainSiblings.get(popover) : namedBy("anchor", popover);
    if (!anchor) continue;
    const within = popover.attributes.text("within") === "" ? scrollBoxAround(popover) : namedBy("within", popover);
    const bounds = within ?? pass.screen.root;
    const { attributes, style, w, h } = popover;
    const { left, right, top, bottom } = style.margin;
    const placement = attributes.text("placement");
    const prefersBefore = placement === "left" || placement === "top";
    const align = attributes.text("align");
    const [x, y] =
      placement === "top" || placement === "bottom"
        ? [
            along(horizontal(anchor), w, align, left),
            beside(vertical(anchor), h, [top, bottom], vertical(bounds), prefersBefore),
          ]
        : [
            beside(horizontal(anchor), w, [left, right], horizontal(bounds), prefersBefore),
            along(vertical(anchor), h, align, top),
          ];
    move(
      popover,
      f32(keptInside(x, w, horizontal(bounds)) - popover.x),
      f32(keptInside(y, h, vertical(bounds)) - popover.y),
    );
  }
}

/** The other side is used only if the preferred one does not fit and it does. */
function beside(
  anchor: Span,
  length: number,
  [leading, trailing]: [number, number],
  bounds: Span,
  prefersBefore: boolean,
): number {
  const before = f32(f32(anchor.start - length) - trailing);
  const after = f32(endOf(anchor) + leading);
  const fitsBefore = before >= bounds.start;
  const fitsAfter = f32(after + length) <= endOf(bounds);
  return (fitsBefore === fitsAfter ? prefersBefore : fitsBefore) ? before : after;
}

function along(anchor: Span, length: number, align: string, margin: number): number {
  const share = align === "center" ? 0.5 : Number(align === "end");
  return f32(f32(anchor.start + f32(anchor.length - length) * share) + margin);
}

function keptInside(start: number, length: number, bounds: Span): number {
  return Math.max(bounds.start, Math.min(start, f32(endOf(bounds) - length)));
}

function scrollBoxAround({ parent }: Element): Element | undefined {
  return !parent || parent.kind === "scroll" ? parent : scrollBoxAround(parent);
}

/** Finds the nearest element with the id that an attribute gives: under the popover's parent, else its grandparent, and so on. */
function idFinder(pass: InputPass): (attribute: "anchor" | "within", popover: Element) => Element | undefined {
  const indexes = new Map<Element, Map<string, Element[]>>();
  const budget = new Budget();
  return (attribute, popover) => {
    const id = popover.attributes.text(attribute);
    for (let holder = popover.parent; holder; holder = holder.parent) {
      budget.spend(1);
      const index = indexes.get(holder) ?? elementsById(holder, budget);
      indexes.set(holder, index);
      const found = index.get(id)?.find((element) => !isInside(element, popover));
      if (found) return found;
    }
    pass.report({ message: `${attribute}="${id}": no element has that id`, at: popover.template?.at });
    return undefined;
  };
}

function elementsById(root: Element, budget: Budget): Map<string, Element[]> {
  const index = new Map<string, Element[]>();
  walk(root, (element) => {
    budget.spend(element.id === "" ? 1 : STEPS_PER_ID);
    if (element.id !== "" && !index.get(element.id)?.push(element)) index.set(element.id, [element]);
  });
  return index;
}
