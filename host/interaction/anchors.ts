import { type Box, type Element, f32, findElement, move, plainText } from "../../layout/index.ts";
import { isPopover } from "./survey.ts";
import type { Turn } from "./turn.ts";

/** A box and a popover's margins on one axis. */
interface Span {
  readonly start: number;
  readonly length: number;
}

const horizontal = ({ x, w }: Box): Span => ({ start: x, length: w });
const vertical = ({ y, h }: Box): Span => ({ start: y, length: h });
const endOf = ({ start, length }: Span): number => f32(start + length);

/** Moves each popover that has an `anchor` beside its element, keeping its size. */
export function placeAnchored(turn: Turn): void {
  for (const popover of turn.frame.survey.popovers) {
    const anchor = anchorOf(popover, turn);
    if (!anchor) continue;
    const bounds = boundsOf(popover, turn);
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

function anchorOf(popover: Element, turn: Turn): Element | undefined {
  const anchor = popover.attributes.get("anchor") ?? null;
  if (anchor === null) return undefined;
  if (!["", "true"].includes(plainText(anchor))) return namedBy("anchor", popover, turn);
  const siblings = popover.parent?.children ?? [];
  return siblings.slice(0, siblings.indexOf(popover)).findLast((sibling) => !isPopover(sibling));
}

function boundsOf(popover: Element, turn: Turn): Box {
  const { root } = turn.frame.screen;
  if (popover.attributes.text("within") !== "") return namedBy("within", popover, turn) ?? root;
  let holder = popover.parent;
  while (holder && holder.kind !== "scroll") holder = holder.parent;
  return holder ?? root;
}

/** The nearest element with the id that an attribute gives: under the popover's parent, else its grandparent, and so on. */
function namedBy(attribute: "anchor" | "within", popover: Element, turn: Turn): Element | undefined {
  const id = popover.attributes.text(attribute);
  for (let searched = popover; searched.parent; searched = searched.parent) {
    const found = findElement(searched.parent, (element) => element.id === id, searched);
    if (found) return found;
  }
  turn.frame.report({ message: `${attribute}="${id}": no element has that id`, at: popover.template?.at });
  return undefined;
}
