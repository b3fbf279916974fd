import {
  type Color,
  clamp,
  type Dimension,
  type Element,
  isNumber,
  type Length,
  type Style,
} from "../../layout/index.ts";
import type { Sides } from "../../layout/shapes.ts";
import { type ActionValue, flagOf, isFloating } from "../ui/blueprint.ts";
import { ELEMENT_TRAITS, SIGNAL_LEVELS, type Traits } from "../ui/traits.ts";

const STYLE_ATTRIBUTE = /\sstyle\s*=\s*(?:"([^"]*)"|'([^']*)')/g;

export function attributeOf({ attributes }: Element, name: string): string | undefined {
  return attributes.get(name) === undefined ? undefined : attributes.text(name);
}

/** As in ludic, a `value` that is a number stays one. */
export function valueAttributeOf(element: Element): ActionValue | undefined {
  const text = attributeOf(element, "value");
  return isNumber(element.attributes.get("value")) ? Number(text) : text;
}

/** A box shows its words through children with no tag. */
export const isWords = ({ tag, spec }: Element) => tag === "" && spec.kind === "text";

/** What an element's attributes and style say of its widget. What they leave open is left out. */
export function statedTraits(element: Element): Partial<Traits> {
  const { style } = element;
  const text = (name: string) => attributeOf(element, name);
  const tabIndex = text("tabindex");
  const traits: Partial<Traits> = {
    name: element.id,
    caption: text("caption") ?? wordsOf(element),
    hint: text("title") ?? "",
    visible: !element.hidden,
    enabled: element.enabled,
    parentClip: flagOf(text("parent-clip")) ?? style.position !== "fixed",
    clipChildren: flagOf(text("clip-children")) ?? true,
    scale: style.zoom,
    pivot: { x: style.pivotX, y: style.pivotY },
    anchors: style.anchors ?? anchorsOf(style),
    styleInfo: styleText(element),
  };
  const signals = SIGNAL_LEVELS.find((level) => level === text("signals"));
  if (signals) traits.signals = signals;
  if (style.zIndex || style.order || text("z-index") || text("order")) traits.order = style.zIndex || style.order;
  if (!style.takesPointer || element.handles("press")) traits.opaque = style.takesPointer;
  if (tabIndex !== undefined) traits.canHaveFocus = tabIndex !== "-1";
  if (style.own.color) traits.color = engineColor(style.own.color);
  return traits;
}

function wordsOf({ words, built }: Element): string {
  return words || built.flatMap((child) => (isWords(child) ? child.text : [])).join(" ");
}

function styleText({ template }: Element): string {
  if (!template?.style) return "";
  const attribute = new RegExp(STYLE_ATTRIBUTE);
  attribute.lastIndex = template.at.offset;
  const [, doubleQuoted, singleQuoted] = attribute.exec(template.at.source.text) ?? [];
  return doubleQuoted ?? singleQuoted ?? "";
}

function engineColor({ rgb, alpha }: Color): string {
  const argb = Math.round(clamp(alpha, 0, 1) * 0xff) * 0x1000000 + Math.max(0, rgb);
  return `$${argb.toString(16).toUpperCase().padStart(8, "0")}`;
}

function anchorsOf(style: Style): Sides {
  if (!isFloating(style)) return ELEMENT_TRAITS.anchors;
  const [left, right] = axisAnchors(style.inset.left, style.inset.right, style.width, style.pivotX);
  const [top, bottom] = axisAnchors(style.inset.top, style.inset.bottom, style.height, style.pivotY);
  return { left, top, right, bottom };
}

/** The share of a change in the parent's size that each of two opposite edges follows. */
function axisAnchors(
  before: Length | undefined,
  after: Length | undefined,
  size: Dimension,
  pivot: number,
): [number, number] {
  const start = (before?.percent ?? 0) / 100;
  const end = 1 - (after?.percent ?? 0) / 100;
  const share = size.percent / 100;
  if (size.mode === "fill" || (before && after && size.mode !== "fixed")) return [start, end];
  return after && !before ? [end - share, end] : [start - share * pivot, start + share * (1 - pivot)];
}
