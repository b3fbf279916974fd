import {
  type Color,
  type Declaration,
  type Element,
  type Kind,
  locate,
  plainText,
  type Sides,
  type StyleRule,
  walk,
} from "../layout/index.ts";
import type { Rect } from "../layout/shapes.ts";
import type { Dialect } from "../protocol/preview/dialect.ts";
import { checkReplyLength, quote, type WriteReal, writeInk } from "../protocol/preview/write-words.ts";
import { tagOf } from "./controls/control.ts";

const KIND_NUMBERS: Readonly<Record<Kind, number>> = {
  box: 0,
  text: 1,
  spacer: 2,
  scroll: 4,
  image: 5,
  rule: 6,
  native: 7,
};

function writeArea({ x, y, w, h }: Rect, real: WriteReal): string {
  return `${real(x)} ${real(y)} ${real(w)} ${real(h)}`;
}

export function treeLines(root: Element, dialect: Dialect): string {
  let lines = "";
  walk(root, (element, depth) => {
    lines += nodeLine(element, depth, dialect);
    checkReplyLength(lines.length);
  });
  return lines;
}

function nodeLine(element: Element, depth: number, { writeReal }: Dialect): string {
  const { key, tag, id, classes, text } = element;
  const kind = (element.kind === "box" && tagOf(element).kindInTree) || KIND_NUMBERS[element.kind];
  const names = [key, tag, id, classes.join(" ")].map(quote);
  // Joining gives one flat string, where a template would leave a dozen pieces for the garbage collector.
  return ["node", depth, kind, ...names, writeArea(element, writeReal), `${quote(text)}\n`].join(" ");
}

export function boxLines(element: Element, { writeReal: real }: Dialect): string {
  const { style, measured } = element;
  const color = (value: Color | undefined): string => (value ? writeInk(value.rgb, value.alpha, real) : "none");
  const sides = ({ top, right, bottom, left }: Sides): string => [top, right, bottom, left].map(real).join(" ");
  const styles = {
    "font-size": real(style.inherited.fontSize),
    color: color(style.inherited.color),
    background: color(style.background),
    opacity: real(style.opacity),
    padding: sides(style.padding),
    margin: sides(style.margin),
    "border-width": sides(style.border),
    "border-color": color(style.borderColor),
    "border-radius": real(style.radius),
    gap: real(style.gap),
    "flex-grow": real(style.grow),
    "flex-direction": style.row ? "row" : "column",
    "align-items": style.alignItems,
    "justify-content": style.justify,
    position: `${style.position} ${style.zIndex | 0}`,
    content: `${real(measured?.width ?? 0)} ${real(measured?.height ?? 0)}`,
    enabled: element.enabled,
  };
  const lines = Object.entries(styles).map(([name, value]) => `style ${name} ${value}\n`);
  return `box ${quote(element.key)} ${writeArea(element, real)}\n${lines.join("")}`;
}

/** A `style` on a component's tag is not listed, nor are attributes that act as styles. */
export function ruleLines(rules: readonly StyleRule[], { template }: Element, dialect: Dialect): string {
  const textOf = ({ written, constant }: Declaration): string =>
    dialect.rewritesDeclarations ? plainText(constant) : written.includes("{") ? "" : written;
  const declared = (declarations: readonly Declaration[]): string =>
    declarations.map((each) => `decl ${quote(each.name)} ${quote(textOf(each))}\n`).join("");
  let lines = "";
  for (const rule of rules) {
    const { file, line } = locate(rule[dialect.ruleLine]);
    lines += `rule ${quote(file)} ${line} ${rule.selector.specificity} ${quote(rule.selector.text)}\n${declared(rule.block.declarations)}`;
    checkReplyLength(lines.length);
  }
  return lines + (template?.style ? `inline "" 0 0 ""\n${declared(template.style.declarations)}` : "");
}
