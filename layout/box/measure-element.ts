import type { Budget } from "../limits.ts";
import type { Size } from "../shapes.ts";
import { resolveLength, type Style } from "../style/style.ts";
import type { Font } from "../text/font.ts";
import { lineHeightOf, Ruler, transformed } from "../text/ruler.ts";
import type { Element, Measurement } from "../tree/element.ts";
import { f32 } from "../value/numbers.ts";
import { isContainer } from "../vocabulary.ts";
import { breakLines, isInFlow, limitHeight, limitWidth, minus, NEGLIGIBLE, plus, type WrappedLine } from "./sizing.ts";

export interface MeasuringContext {
  readonly font: Font;
  readonly scale: number;
  readonly budget: Budget;
  /** Whether repeated measuring may use ranges of widths. Only the tests turn it off. */
  readonly findsRanges: boolean;
}

export type Measure = (element: Element, available: number) => Measurement;

/** An element's content, before its edges and its own sizes are added. */
type Content = Pick<Measurement, "width" | "height" | "fit" | "lines" | "wrapped" | "flow" | "floating">;

const NONE: readonly Measurement[] = [];
/** Wrapping makes no elements, so only this cost limits the number of lines in a frame. */
const STEPS_PER_LINE = 100;

/** Hands an available width down to an element's children and works out its size. Text wraps here and never again. */
export function measureElement(
  element: Element,
  available: number,
  context: MeasuringContext,
  measureChild: Measure,
): Measurement {
  const { kind, style, spec, children, text } = element;
  const { budget, scale } = context;
  budget.spend(children.length + text.length);
  let content: Content;
  if (kind === "text") content = textContent(element, available, context);
  else if (isContainer(kind)) content = containerContent(element, available, measureChild);
  else if (kind === "image") content = sized(style.inherited.fontSize, style.inherited.fontSize);
  else content = sized(f32((spec.size?.width ?? 0) * scale), f32((spec.size?.height ?? 0) * scale));
  return measured(element, available, content);
}

/** Neither a percentage width nor a maximum narrows the room, so neither makes a text wrap. */
function textContent(
  { style, text: written }: Element,
  available: number,
  { font, budget }: MeasuringContext,
): Content {
  const { inherited, margin } = style;
  const outer = style.width.mode === "fixed" ? style.width.pixels : minus(available, margin.left, margin.right);
  const room = f32(outer - style.edgeX);
  const ruler = new Ruler(font, inherited.fontSize, inherited.letterSpacing);
  const text = transformed(written, inherited.textTransform);
  const whole = ruler.width(text);
  const fit = fitOf(whole, room);
  const shrinks = fit === "overflows" && style.own.leastFontSize !== undefined;
  const wrapped = fit === "overflows" && style.wrapsText && !shrinks;
  const lines = wrapped ? ruler.wrap(text, room) : [{ text, width: whole }];
  budget.spend(STEPS_PER_LINE * (lines.length - 1));
  const widest = wrapped ? lines.reduce((most, line) => Math.max(most, line.width), 0) : whole;
  const height = f32(lineHeightOf(inherited) * lines.length);
  return { width: shrinks ? room : widest, height, fit, lines, wrapped, flow: NONE, floating: NONE };
}

function containerContent({ style, children }: Element, available: number, measureChild: Measure): Content {
  const outer = setWidth(style, available) ?? minus(available, style.margin.left, style.margin.right);
  const inner = f32(limitWidth(outer, style) - style.edgeX);
  let flow = new Array<Measurement>(children.length);
  for (let index = 0; index < flow.length; index++) flow[index] = measureChild(children[index] as Element, inner);
  let floating = NONE;
  if (!children.every(isInFlow)) {
    floating = flow.filter(({ element }) => !isInFlow(element));
    flow = flow.filter(({ element }) => isInFlow(element));
  }
  const lines = style.row && style.wrap ? breakLines(flow, inner, style.gap) : undefined;
  const fit =
    lines?.map(({ items }) => items.length).join() ?? (style.row ? squeeze(flow, inner, style.gap, measureChild) : "");
  const { width, height } = lines ? wrappedSize(lines, style.gap) : lineSize(flow, style);
  return { width, height, fit, lines: undefined, wrapped: false, flow, floating };
}

/** A row that overflows gets one chance to fit: each child that can wrap is measured again, with its share less. */
function squeeze(flow: Measurement[], inner: number, gap: number, measureChild: Measure): string {
  const total = flow.reduce((sum, { outerWidth }, index) => plus(sum, index > 0 ? gap : 0, outerWidth), 0);
  const fit = fitOf(total, inner);
  if (fit !== "overflows") return fit;
  const over = f32(total - inner);
  const yielding = flow.reduce((sum, { element, outerWidth }) => (yields(element) ? f32(sum + outerWidth) : sum), 0);
  for (let index = 0; yielding > 0 && index < flow.length; index++) {
    const { element, outerWidth } = flow[index] as Measurement;
    const available = f32(outerWidth - f32(f32(over * outerWidth) / yielding));
    if (available > 0 && yields(element)) flow[index] = measureChild(element, available);
  }
  return fit;
}

/** ludic wraps and squeezes nothing in a room of 0 or less. */
function fitOf(width: number, room: number): "no room" | "fits" | "overflows" {
  if (!(room > 0)) return "no room";
  return width > room ? "overflows" : "fits";
}

function sized(width: number, height: number): Content {
  return { width, height, fit: "", lines: undefined, wrapped: false, flow: NONE, floating: NONE };
}

function setWidth({ width }: Style, available: number): number | undefined {
  return width.mode === "fixed" || width.mode === "percent" ? resolveLength(width, available) : undefined;
}

function yields({ style, kind, children }: Element): boolean {
  if (style.width.mode === "fixed" || style.width.mode === "percent") return false;
  return kind === "text" ? style.wrapsText : kind === "box" && children.length > 0;
}

function lineSize(flow: readonly Measurement[], { row, gap }: Style): Size {
  let along = 0;
  let across = 0;
  for (let index = 0; index < flow.length; index++) {
    const { outerWidth, outerHeight } = flow[index] as Measurement;
    along = plus(along, row ? outerWidth : outerHeight, index > 0 ? gap : 0);
    across = Math.max(across, row ? outerHeight : outerWidth);
  }
  return row ? { width: along, height: across } : { width: across, height: along };
}

function wrappedSize(lines: readonly WrappedLine[], gap: number): Size {
  return {
    width: lines.reduce((most, line) => Math.max(most, line.width), 0),
    height: lines.reduce((sum, line, index) => plus(sum, index > 0 ? gap : 0, line.height), 0),
  };
}

/** Adds an element's edges, sizes and limits to its content. `fill` and a percentage height have no effect yet. */
function measured(element: Element, available: number, content: Content): Measurement {
  const { style } = element;
  const { margin, aspectRatio } = style;
  const naturalHeight = f32(content.height + style.edgeY);
  let width = setWidth(style, available) ?? f32(content.width + style.edgeX);
  let height = style.height.mode === "fixed" ? style.height.pixels : naturalHeight;
  if (aspectRatio > 0 && style.height.mode !== "fixed" && style.height.mode !== "percent") {
    if (style.width.mode === "fill") width = minus(available, margin.left, margin.right);
    height = f32(width / aspectRatio);
  } else if (aspectRatio > 0 && style.height.mode === "fixed" && style.width.mode === "auto")
    width = f32(height * aspectRatio);
  width = limitWidth(width, style);
  height = limitHeight(height, style);
  const least = limitHeight(leastHeight(element, content.flow) ?? height, style);
  return {
    element,
    style,
    leastAvailable: available,
    mostAvailable: available,
    width,
    height,
    outerWidth: plus(width, margin.left, margin.right),
    outerHeight: plus(height, margin.top, margin.bottom),
    naturalHeight,
    leastHeight: least < f32(height - NEGLIGIBLE) ? least : height,
    fit: content.fit,
    lines: content.lines,
    wrapped: content.wrapped,
    flow: content.flow,
    floating: content.floating,
  };
}

/** Gives how far a column may squeeze an element. Only scroll boxes, and the boxes around them, can be squeezed. */
function leastHeight({ kind, style }: Element, flow: readonly Measurement[]): number | undefined {
  if (style.height.mode === "fixed") return undefined;
  if (kind === "scroll") return style.edgeY;
  if (kind !== "box" || style.wrap) return undefined;
  let least = 0;
  for (let index = 0; index < flow.length; index++) {
    const child = flow[index] as Measurement;
    const { top, bottom } = child.element.style.margin;
    const outer = plus(child.leastHeight, top, bottom);
    least = style.row ? Math.max(least, outer) : plus(least, outer, index > 0 ? style.gap : 0);
  }
  return f32(least + style.edgeY);
}
